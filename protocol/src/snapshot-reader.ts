import { BitReader } from './bits.ts';
import { FAR_PERIOD_TICKS, readPlacements, readUpdate, Tier } from './entity-state.ts';
import { COUNTER_MODULUS, type ServerMessage } from './messages.ts';

/** The first number from `previous` upwards that has these low bits. */
export function unwrapCounter(low: number, previous: number): number {
  return previous + ((low - previous) & (COUNTER_MODULUS - 1));
}

/** Receives an entity's state as of a tick. The array is reused for that entity's next state. */
export type StateListener = (entityId: number, tick: number, state: Int32Array) => void;

/** The receiving end of the snapshot stream: the entities of each tier, in the order in which updates come. */
export class SnapshotReader {
  /** Of the latest snapshot. */
  tick = 0;
  readonly #tiers = [new Map<number, Int32Array>(), new Map<number, Int32Array>()];

  restart({ tick }: ServerMessage<'keyframe'>): void {
    this.tick = tick;
    for (const tier of this.#tiers) tier.clear();
  }

  forget(entityId: number): void {
    for (const tier of this.#tiers) tier.delete(entityId);
  }

  /** Throws a `RangeError` if the bits do not fit what is known. */
  read(snapshot: ServerMessage<'snapshot'>, onState: StateListener): void {
    const tick = (this.tick = unwrapCounter(snapshot.tick, this.tick));
    const farTick = tick - (tick % FAR_PERIOD_TICKS);
    const bits = new BitReader(snapshot.bits);
    const placements = readPlacements(bits);
    for (const { entityId } of placements) this.forget(entityId);
    for (const tier of this.#tiers.slice(0, tick === farTick ? 2 : 1)) {
      for (const [entityId, state] of tier) {
        readUpdate(bits, state);
        onState(entityId, tick, state);
      }
    }
    for (const { entityId, tier, state } of placements) {
      this.#tiers[tier].set(entityId, state);
      onState(entityId, tier === Tier.far ? farTick : tick, state);
    }
  }
}
