import { type ChunkCollision, chunksNeededAt, type CollisionSpace } from '@portalspace/mover';
import type { ChunkKey, Position } from '@portalspace/space';

/** Several seconds of running, so that a chunk is here before its border is. */
const LOAD_METERS = 64;
const KEEP_METERS = 256;
/** A camera that crosses the map must not queue every chunk on its way. */
const LOADS_MAX = 4;

/** Keeps the collision around a few positions in a space. */
export class Surroundings {
  readonly #space: CollisionSpace;
  readonly #load: (chunk: ChunkKey) => Promise<ChunkCollision>;
  readonly #loaded = new Set<ChunkKey>();
  /** Loaded or on their way, from ground that has changed since. */
  readonly #stale = new Set<ChunkKey>();
  readonly #loading = new Map<ChunkKey, Promise<void>>();
  #isClosed = false;

  constructor(space: CollisionSpace, load: (chunk: ChunkKey) => Promise<ChunkCollision>) {
    this.#space = space;
    this.#load = load;
  }

  #near(positions: readonly Position[], metres: number): ChunkKey[] {
    return positions.flatMap((position) => chunksNeededAt(position, metres, this.#space));
  }

  covers(positions: readonly Position[]): boolean {
    return this.#near(positions, LOAD_METERS).every((id) => this.#loaded.has(id));
  }

  /** Their ground has changed. Each stays as it is until the next update has brought the new one. */
  refresh(chunks: readonly ChunkKey[]): void {
    for (const id of chunks) if (this.#loaded.has(id) || this.#loading.has(id)) this.#stale.add(id);
  }

  /** Drops what is far away and starts the loads that are due. Resolves when those have ended, well or badly. */
  async update(positions: readonly Position[]): Promise<void> {
    const kept = new Set(this.#near(positions, KEEP_METERS));
    for (const id of this.#loaded) {
      if (kept.has(id)) continue;
      this.#loaded.delete(id);
      this.#stale.delete(id);
      this.#space.remove(id);
    }
    const lacking = this.#near(positions, LOAD_METERS).filter((id) => !this.#loaded.has(id));
    for (const id of [...lacking, ...this.#stale]) {
      if (!this.#loading.has(id) && this.#loading.size < LOADS_MAX) this.#loading.set(id, this.#fetch(id));
    }
    await Promise.all(this.#loading.values());
  }

  /** Takes all that it has loaded out of the space. */
  close(): void {
    this.#isClosed = true;
    for (const id of this.#loaded) this.#space.remove(id);
  }

  async #fetch(id: ChunkKey): Promise<void> {
    this.#stale.delete(id);
    // Only a failing link rejects. The next update asks again, and until then the server's word moves the player.
    const collision = await this.#load(id).catch(() => undefined);
    this.#loading.delete(id);
    if (this.#isClosed) return;
    if (!collision) return this.refresh([id]);
    this.#space.add(collision);
    this.#loaded.add(id);
  }
}
