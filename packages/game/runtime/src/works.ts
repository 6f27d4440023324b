import type { WorksPort } from '@portalspace/plugin-api';
import { eventMessage } from '@portalspace/protocol';
import type { MaterialRecipe } from '@portalspace/sdk';
import { type ChunkEdit, type ChunkKey, createSourceTerrain, type RulesWork, type Work } from '@portalspace/space';
import type { ChunkSupply } from './chunks.ts';
import type { Connections } from './connections.ts';

export interface WorksOptions extends Partial<ChunkSupply> {
  /** Those that builders have saved, by name. */
  savedMaterials?: () => Iterable<[string, MaterialRecipe]>;
}

interface Needs extends WorksOptions {
  connections: () => Connections;
  /** Resolves once the chunks that are loaded have been replaced. Without a list, all are. */
  reload(chunks?: ChunkKey[]): Promise<void>;
}

/** What plugins have laid over this copy of a world, and its materials. None of it is saved, and clients are sent it all. */
export class Works implements WorksPort {
  readonly #needs: Needs;
  readonly #laid = new Set<ReadonlyMap<ChunkKey, Work[]>>();
  /** While a plugin reloads, both of its versions have theirs here. */
  readonly #defined = new Set<[string, MaterialRecipe]>();
  #ruled: RulesWork[] = [];

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Builders' edits, and then plugins' works. */
  editsOf(chunk: ChunkKey): ChunkEdit[] {
    return [...(this.#needs.groundEditsOf?.(chunk) ?? []), ...this.#worksIn(chunk), ...this.#ruled];
  }

  async groundUnder(points: { x: number; y: number }[]): Promise<number[]> {
    const { source, groundEditsOf } = this.#needs;
    const terrain =
      source &&
      createSourceTerrain({
        ...source,
        loadGround: (chunk) => source.loadGround(chunk, [...(groundEditsOf?.(chunk) ?? []), ...this.#ruled]),
      });
    const heights: number[] = [];
    for (const { x, y } of points) {
      await terrain?.load(x, y);
      const ground = terrain?.groundAt(x, y);
      if (ground?.ok) heights.push(ground.z);
    }
    return heights;
  }

  lay(byChunk: ReadonlyMap<ChunkKey, Work[]>): { laid: Promise<void>; lift(): void } {
    this.#laid.add(byChunk);
    return {
      laid: this.#renew([...byChunk.keys()]),
      lift: () => void (this.#laid.delete(byChunk) && this.#renew([...byChunk.keys()])),
    };
  }

  rule(rules: readonly object[]): Promise<void> {
    const json = JSON.stringify(rules);
    if (json === JSON.stringify(this.#ruled[0]?.rules ?? [])) return Promise.resolve();
    const plain = JSON.parse(json) as object[];
    this.#ruled = plain.length > 0 ? [{ kind: 'rules', rules: plain }] : [];
    this.#needs.connections().proclaim('land', eventMessage('land', { rules: plain }), plain.length > 0);
    return this.#needs.reload();
  }

  get materials(): Map<string, MaterialRecipe> {
    return new Map([...this.#defined, ...(this.#needs.savedMaterials?.() ?? [])]);
  }

  define(name: string, recipe: MaterialRecipe): () => void {
    const entry: [string, MaterialRecipe] = [name, recipe];
    this.#defined.add(entry);
    this.announceMaterials();
    return () => {
      if (this.#defined.delete(entry)) this.announceMaterials();
    };
  }

  /** Call it at the start, and when the saved ones have changed. */
  announceMaterials(): void {
    const { materials } = this;
    const message = eventMessage('materials', { recipes: Object.fromEntries(materials) });
    this.#needs.connections().proclaim('materials', message, materials.size > 0);
  }

  #worksIn(chunk: ChunkKey): Work[] {
    return [...this.#laid].flatMap((byChunk) => byChunk.get(chunk) ?? []);
  }

  #renew(chunks: ChunkKey[]): Promise<void> {
    for (const chunk of chunks) {
      const works = this.#worksIn(chunk);
      this.#needs.connections().proclaim(`works ${chunk}`, eventMessage('works', { chunk, works }), works.length > 0);
    }
    return this.#needs.reload(chunks);
  }
}
