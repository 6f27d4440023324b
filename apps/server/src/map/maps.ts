import { MapTiles } from '@portalspace/map-tiles';
import type { ChunkKey } from '@portalspace/space';
import { MAP_WORKER } from '../installation.ts';
import type { ServedWorld } from '../serve/served-world.ts';

/** Each world's map, made when it is first asked for. A template's instances share theirs. */
export class Maps {
  readonly #tiles = new Map<ServedWorld, MapTiles>();

  of(world: ServedWorld): MapTiles {
    if (!this.#tiles.has(world)) {
      const { entry, opened, places } = world;
      const mapped = { entry, fileRevision: opened.fileRevision, plan: opened.plan };
      this.#tiles.set(world, new MapTiles({ worker: MAP_WORKER, world: mapped, places }));
      this.repaint(world, world.built.listRevised());
    }
    return this.#tiles.get(world)!;
  }

  /** Builders have changed the ground of these chunks. */
  repaint(world: ServedWorld, chunks: readonly ChunkKey[]): void {
    for (const id of chunks) this.#tiles.get(world)?.edit(id, world.built.groundEditsOf(id));
  }

  /** The world's files have changed. */
  async forget(world: ServedWorld): Promise<void> {
    const tiles = this.#tiles.get(world);
    this.#tiles.delete(world);
    await tiles?.close();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#tiles.keys()].map((world) => this.forget(world)));
  }
}
