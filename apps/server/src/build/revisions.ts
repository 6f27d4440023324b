import type { BuiltWorld } from '@portalspace/edits';
import type { EventData } from '@portalspace/protocol';
import type { ChunkKey } from '@portalspace/space';

type Listed = EventData['revised']['landblocks'];

/** The revision of each chunk whose ground is edited, kept ready for every welcome. */
export class Revisions {
  readonly #world: BuiltWorld;
  readonly #known = new Map<ChunkKey, string>();

  constructor(world: BuiltWorld) {
    this.#world = world;
    this.renew(world.listRevised());
  }

  list(): Listed {
    return Array.from(this.#known, ([id, revision]) => ({ id, revision }));
  }

  /** The ground of these has changed. */
  renew(chunks: readonly ChunkKey[]): Listed {
    return chunks.map((id) => {
      const revision = this.#world.revisionOf(id);
      if (revision) this.#known.set(id, revision);
      else this.#known.delete(id);
      return { id, revision };
    });
  }
}
