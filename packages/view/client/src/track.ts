import { type Gait, GAITS } from '@portalspace/mover';
import { FAR_PERIOD_TICKS, HEADING_STEPS, POSITION_STEPS_PER_METER, State, STATE_LENGTH } from '@portalspace/protocol';
import { lerp, outdoorCellAt, type Position, type Quat, rotationOfHeading, turnBetween } from '@portalspace/space';

/** Where an entity is and what it is doing, at one moment. */
export interface EntityState {
  position: Position;
  heading: number;
  /** Only for one that is tilted. It includes the heading, and is not quite of unit length. */
  orientation?: Quat;
  gait: Gait;
}

/** Covers the longest delay at which others are shown. */
const SAMPLES = 32;
const SAMPLE_LENGTH = STATE_LENGTH + 1;
const TICK = STATE_LENGTH;
const DEGREES_PER_STEP = 360 / HEADING_STEPS;

/** Part of the shorter way from one rotation to another. They are a tenth of a second apart, so a straight line will do. */
export function blend(from: Quat, to: Quat, t: number): Quat {
  const sign = from.w * to.w + from.x * to.x + from.y * to.y + from.z * to.z < 0 ? -1 : 1;
  const [w, x, y, z] = (['w', 'x', 'y', 'z'] as const).map((part) => lerp(from[part], sign * to[part], t));
  return { w, x, y, z };
}

/** One entity's latest states, in a ring. */
export class Track {
  readonly #samples = new Float64Array(SAMPLES * SAMPLE_LENGTH);
  /** By a sample's offset. It is made when the entity is first tilted. */
  #orientations: Map<number, Quat | undefined> | undefined;
  #count = 0;

  get isEmpty(): boolean {
    return this.#count === 0;
  }

  #offsetOf(sample: number): number {
    return (sample % SAMPLES) * SAMPLE_LENGTH;
  }

  add(tick: number, state: Float64Array, orientation: Quat | undefined): void {
    // On moving to the far tier an entity's first state can be older than its last near one.
    if (this.#count > 0 && tick <= this.#samples[this.#offsetOf(this.#count - 1) + TICK]) return;
    const at = this.#offsetOf(this.#count++);
    this.#samples.set(state, at);
    this.#samples[at + TICK] = tick;
    if (orientation) this.#orientations ??= new Map();
    this.#orientations?.set(at, orientation);
  }

  /** Interpolates between the states around a tick. It never runs ahead of the last, or slides across a teleport. */
  stateAt(tick: number): EntityState {
    const samples = this.#samples;
    let index = this.#count - 1;
    while (index > Math.max(0, this.#count - SAMPLES) && samples[this.#offsetOf(index) + TICK] > tick) index--;
    const from = this.#offsetOf(index);
    const to = this.#offsetOf(Math.min(index + 1, this.#count - 1));
    const span = samples[to + TICK] - samples[from + TICK];
    const continuous =
      span > 0 && span <= 2 * FAR_PERIOD_TICKS && samples[to + State.warps] === samples[from + State.warps];
    const t = continuous ? Math.max(0, (tick - samples[from + TICK]) / span) : 0;

    const metres = (axis: number): number =>
      lerp(samples[from + axis], samples[to + axis], t) / POSITION_STEPS_PER_METER;
    const [x, y, z] = [metres(State.x), metres(State.y), metres(State.z)];
    const nearer = t < 0.5 ? from : to;
    const heading = samples[from + State.heading] * DEGREES_PER_STEP;
    return {
      position: { x, y, z, cell: samples[nearer + State.cell] >>> 0 || outdoorCellAt(x, y) },
      heading: (heading + t * turnBetween(heading, samples[to + State.heading] * DEGREES_PER_STEP) + 360) % 360,
      orientation: this.#orientations && this.#orientationBetween(from, to, t),
      gait: GAITS[samples[nearer + State.gait]] ?? 'idle',
    };
  }

  #orientationBetween(from: number, to: number, t: number): Quat | undefined {
    const [first, second] = [this.#orientations?.get(from), this.#orientations?.get(to)];
    if (t === 0 || first === second) return first;
    const upright = (at: number): Quat => rotationOfHeading(this.#samples[at + State.heading] * DEGREES_PER_STEP);
    return blend(first ?? upright(from), second ?? upright(to), t);
  }
}
