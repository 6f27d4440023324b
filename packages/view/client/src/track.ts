import { type Gait, GAITS } from '@portalspace/mover';
import { FAR_PERIOD_TICKS, HEADING_STEPS, POSITION_STEPS_PER_METER, State, STATE_LENGTH } from '@portalspace/protocol';
import { lerp, outdoorCellAt, type Position, turnBetween } from '@portalspace/space';

/** Where an entity is and what it is doing, at one moment. */
export interface Pose {
  position: Position;
  heading: number;
  gait: Gait;
}

/** Covers the longest delay at which others are shown. */
const SAMPLES = 32;
const SAMPLE_LENGTH = STATE_LENGTH + 1;
const TICK = STATE_LENGTH;
const DEGREES_PER_STEP = 360 / HEADING_STEPS;

/** One entity's latest states, in a ring. */
export class Track {
  readonly #samples = new Int32Array(SAMPLES * SAMPLE_LENGTH);
  #count = 0;

  get isEmpty(): boolean {
    return this.#count === 0;
  }

  #offsetOf(sample: number): number {
    return (sample % SAMPLES) * SAMPLE_LENGTH;
  }

  add(tick: number, state: Int32Array): void {
    // On moving to the far tier an entity's first state can be older than its last near one.
    if (this.#count > 0 && tick <= this.#samples[this.#offsetOf(this.#count - 1) + TICK]) return;
    const at = this.#offsetOf(this.#count++);
    this.#samples.set(state, at);
    this.#samples[at + TICK] = tick;
  }

  /** Interpolates between the states around a tick. It never runs ahead of the last, or slides across a teleport. */
  poseAt(tick: number): Pose {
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
      gait: GAITS[samples[nearer + State.gait]] ?? 'idle',
    };
  }
}
