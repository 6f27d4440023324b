import { ROOT_STEP_MAX, ROOT_STEPS_MAX, TICKS_PER_SECOND } from '@portalspace/protocol';
import { leadTicksOf } from '@portalspace/sim';
import {
  clamp,
  combineRotations,
  lerp,
  NO_ROTATION,
  type Quat,
  type Rig,
  type RootTrack,
  rotate,
  rotationOfHeading,
  times,
  type Vec3,
} from '@portalspace/space';
import type { Engine } from '../engine.ts';
import type { EntityState } from '../entities/state.ts';
import { traitOf } from '../entities/style.ts';
import { exactPosition } from '../world/places.ts';
import type { Rigs } from './rigs.ts';

/** A root that rises and sinks by less than this many metres keeps to the ground, and so follows slopes and stairs. */
const LIFT_METERS_MIN = 0.05;

/** The `steps` of a `RootMotion`. Rounding the points, and not the steps, keeps the whole within half a millimetre. */
export function stepsOf({ seconds, points }: RootTrack, rotation: Quat, scale: number): number[] {
  const ticks = Math.max(1, Math.round(seconds * TICKS_PER_SECOND));
  const last = points.length / 3 - 1;
  const way = Array.from({ length: ticks + 1 }, (_, tick) => {
    const along = (tick / ticks) * last;
    const at = 3 * Math.min(last - 1, Math.floor(along));
    const point = [at, at + 1, at + 2].map((i) => lerp(points[i], points[i + 3], along - at / 3));
    return rotate(rotation, times(point as Vec3, scale));
  });
  const lifts = way.some(([, , up]) => Math.abs(up) >= LIFT_METERS_MIN);
  const rounded = way.flatMap(([right, ahead, up]) => [right, ahead, lifts ? up : 0].map((m) => Math.round(1000 * m)));
  return rounded.slice(3).map((to, i) => clamp(to - rounded[i], -ROOT_STEP_MAX, ROOT_STEP_MAX) + 0);
}

export interface RootRequest {
  state: EntityState;
  model: string;
  clip: string;
  /** The clip is to be shown. With `rootTicks`, it moves the entity after so many ticks. */
  show(rootTicks: number | undefined): void;
  warn(problem: string): void;
}

/** Starts entities on their clips' roots, once their models have been read and the ground under them has been loaded. */
export class RootMotions {
  readonly #engine: Engine;
  readonly #rigs: Rigs;
  /** Each entity's latest, until it is stopped. */
  readonly #latest = new WeakMap<EntityState, RootRequest>();

  constructor(engine: Engine, rigs: Rigs) {
    this.#engine = engine;
    this.#rigs = rigs;
  }

  start(request: RootRequest): void {
    const engine = this.#engine;
    const { state, model } = request;
    const dress = { model, traits: state.dressedStyle.checked };
    this.#latest.set(state, request);
    const rig = this.#rigs.peek(dress);
    const isLoaded = exactPosition(engine, state.position) !== undefined;
    if (rig && isLoaded) return this.#begin(request, rig);
    const loads = Promise.all([this.#rigs.load(dress), isLoaded || engine.reach(state.position)]);
    engine.track(loads.then(([loaded]) => this.#latest.get(state) === request && this.#begin(request, loaded)));
  }

  stop(state: EntityState): void {
    if (this.#latest.delete(state)) this.#engine.inbox.push({ type: 'rootMotion', id: state.id, waitTicks: 0 });
  }

  #begin({ state, clip, show, warn }: RootRequest, rig: Rig | undefined): void {
    if (!state.exists) return;
    const { sim, inbox } = this.#engine;
    const clips = rig && Object.hasOwn(rig.motions, clip) ? rig.motions[clip] : undefined;
    const track = clips?.[0]?.travel;
    const isTooLong = track !== undefined && Math.round(track.seconds * TICKS_PER_SECOND) > ROOT_STEPS_MAX;
    if (isTooLong) warn(`lasts over ${ROOT_STEPS_MAX / TICKS_PER_SECOND} seconds, which is too long for root motion`);
    else if (clips && !track) warn('stays on the spot, so its root motion moves nothing');
    if (!track || isTooLong) return show(undefined);
    const { id, slot, dressedStyle: style } = state;
    const { rotation = NO_ROTATION, facing = 0 } = style.checked;
    const steps = stepsOf(track, combineRotations(rotation, rotationOfHeading(-facing)), traitOf(style, 'scale'));
    const waitTicks = slot === undefined ? 0 : leadTicksOf(sim, slot);
    inbox.push({ type: 'rootMotion', id, steps, waitTicks });
    show(waitTicks);
  }
}
