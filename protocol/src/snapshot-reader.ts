import type { Quat } from '@portalspace/space';
import { BitReader } from './bits.ts';
import {
  FAR_PERIOD_TICKS,
  type Origin,
  POSITION_STEPS_PER_METER,
  readPlacements,
  readUpdate,
  Tier,
} from './entity-state.ts';
import { COUNTER_MODULUS, type ServerMessage } from './messages.ts';
import { readOrientations } from './orientations.ts';
import { type ParameterListener, readParameters } from './parameters.ts';

/** The first number from `previous` upwards that has these low bits. */
export function unwrapCounter(low: number, previous: number): number {
  return previous + ((low - previous) & (COUNTER_MODULUS - 1));
}

/** Receives an entity's state as of a tick. The array is reused for that entity's next state. */
export type StateListener = (entityId: number, tick: number, state: Float64Array) => void;

/** The receiving end of the snapshot stream: the entities of each tier, in the order in which updates come. */
export class SnapshotReader {
  /** Of the latest snapshot. */
  tick = 0;
  /** By entity id, for those that are not upright. They are as rounded for the wire, so not quite of unit length. */
  readonly orientations = new Map<number, Quat>();
  readonly #tiers = [new Map<number, Float64Array>(), new Map<number, Float64Array>()];
  #origin: Origin = [0, 0, 0];

  restart({ tick }: ServerMessage<'keyframe'>): void {
    this.tick = tick;
    this.#origin = [0, 0, 0];
    this.orientations.clear();
    for (const tier of this.#tiers) tier.clear();
  }

  moveOrigin({ x, y, z }: ServerMessage<'origin'>): void {
    this.#origin = [x * POSITION_STEPS_PER_METER, y * POSITION_STEPS_PER_METER, z * POSITION_STEPS_PER_METER];
  }

  forget(entityId: number): void {
    this.orientations.delete(entityId);
    for (const tier of this.#tiers) tier.delete(entityId);
  }

  /** Throws a `RangeError` if the bits end early. */
  orient({ bits }: ServerMessage<'orientations'>): void {
    readOrientations(new BitReader(bits), this.orientations);
  }

  /** Throws a `RangeError` if the bits do not fit what is known. */
  read(snapshot: ServerMessage<'snapshot'>, onState: StateListener, onParameter?: ParameterListener): void {
    const tick = (this.tick = unwrapCounter(snapshot.tick, this.tick));
    const farTick = tick - (tick % FAR_PERIOD_TICKS);
    const bits = new BitReader(snapshot.bits);
    const placements = readPlacements(bits, this.#origin);
    for (const { entityId } of placements) for (const tier of this.#tiers) tier.delete(entityId);
    for (const tier of this.#tiers.slice(0, tick === farTick ? 2 : 1)) {
      for (const [entityId, state] of tier) {
        readUpdate(bits, state, this.#origin);
        onState(entityId, tick, state);
      }
    }
    for (const { entityId, tier, state } of placements) {
      this.#tiers[tier].set(entityId, state);
      onState(entityId, tier === Tier.far ? farTick : tick, state);
    }
    if (!snapshot.parameters || !onParameter) return;
    readParameters(
      snapshot.parameters,
      this.#tiers.flatMap((tier) => [...tier.keys()]),
      onParameter,
    );
  }
}
