import type { ChunkContents } from '@portalspace/sim';
import type { ChunkKey } from '@portalspace/space';
import { type ChunkSupply, loadChunkContents } from '../chunks.ts';

/** So many of the latest stay with no instance open, which is the surroundings of a spawn point several times over. */
const KEPT_MAX = 64;

/** The chunks that the instances of one template have loaded. Nothing changes a chunk, so they can all use one. */
export class ChunkCache {
  /** Each is found for as long as any world has its collision. */
  readonly #loaded = new Map<ChunkKey, WeakRef<ChunkContents>>();
  readonly #byCollision = new WeakMap<object, ChunkContents>();
  /** The one that was asked for last comes last. */
  readonly #kept = new Map<ChunkKey, Promise<ChunkContents>>();

  async load(supply: ChunkSupply, key: ChunkKey): Promise<ChunkContents> {
    const loading =
      this.#kept.get(key) ?? Promise.resolve(this.#loaded.get(key)?.deref() ?? loadChunkContents(supply, key));
    this.#kept.delete(key);
    this.#kept.set(key, loading);
    if (this.#kept.size > KEPT_MAX) this.#drop(this.#kept.keys().next().value!);
    const contents = await loading.catch((error: unknown) => {
      if (this.#kept.get(key) === loading) this.#kept.delete(key);
      throw error;
    });
    if (this.#kept.get(key) === loading) {
      this.#loaded.set(key, new WeakRef(contents));
      this.#byCollision.set(contents.collision, contents);
    }
    if (JSON.stringify(contents.groundEdits) === JSON.stringify(supply.groundEditsOf?.(key) ?? [])) return contents;
    this.forget([key]);
    return loadChunkContents(supply, key);
  }

  /** These have changed, or without `keys` all have. */
  forget(keys: Iterable<ChunkKey> = [...this.#loaded.keys(), ...this.#kept.keys()]): void {
    for (const key of keys) {
      this.#kept.delete(key);
      this.#loaded.delete(key);
    }
  }

  #drop(oldest: ChunkKey): void {
    this.#kept.delete(oldest);
    for (const [key, contents] of this.#loaded) if (!contents.deref()) this.#loaded.delete(key);
  }
}
