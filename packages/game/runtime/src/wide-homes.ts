import type { Values } from '@portalspace/sdk';
import { liveSlots, positionOf, type Simulation } from '@portalspace/sim';
import { type ChunkKey, chunkOf, distanceToChunk, type Point } from '@portalspace/space';

/** What reaches no further from its position is loaded well before anyone gets to it. */
const WIDE_METERS = 32;
const PREFIX = 'wide-v1/';

/**
 * The chunks that are home to a wide entity, such as a floor, and how far it reaches. A placement lives only while
 * its home is loaded, so this is saved: a player may come back to its far end.
 */
export class WideHomes {
  readonly #sim: Simulation;
  readonly #values: Values;
  readonly #reaches = new Map<ChunkKey, number>();

  constructor(sim: Simulation, values: Values) {
    this.#sim = sim;
    this.#values = values;
    for (const key of values.keys(PREFIX)) this.#reaches.set(Number(key.slice(PREFIX.length)), values.get(key)!);
  }

  /** Those whose wide entities may come within so many metres of a point. */
  *near({ x, y }: Point, meters: number): Generator<ChunkKey> {
    for (const [id, reach] of this.#reaches) if (distanceToChunk(id, x, y) <= meters + reach) yield id;
  }

  /** Notes what is there now. Only a chunk that is `leaving` has had time to show all it has, so only it may shrink. */
  update(leaving: ChunkKey[]): void {
    const { Extent } = this.#sim.components;
    const found = new Map(leaving.map((id) => [id, 0]));
    const slots = liveSlots(this.#sim);
    for (let i = 0; i < slots.length; i++) {
      if (!(Extent.meters[slots[i]] > WIDE_METERS)) continue;
      const id = chunkOf(positionOf(this.#sim, slots[i]));
      found.set(id, Math.max(found.get(id) ?? this.#reaches.get(id) ?? 0, Math.ceil(Extent.meters[slots[i]])));
    }
    for (const [id, reach] of found) if (reach !== (this.#reaches.get(id) ?? 0)) this.#note(id, reach);
  }

  #note(id: ChunkKey, reach: number): void {
    if (reach > 0) {
      this.#reaches.set(id, reach);
      this.#values.set(PREFIX + id, reach);
    } else {
      this.#reaches.delete(id);
      this.#values.delete(PREFIX + id);
    }
  }
}
