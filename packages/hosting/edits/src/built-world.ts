import { createHash } from 'node:crypto';
import type { BuiltPlacement, MapVertex } from '@portalspace/protocol';
import type { PlacementSource, StoredPlacement } from '@portalspace/sdk';
import {
  CELLS_PER_SIDE,
  type ChunkEdit,
  type ChunkKey,
  chunkKey,
  columnOf,
  createSourceTerrain,
  isIndoors,
  padsIn,
  rowOf,
  type Terrain,
  touchesChunk,
} from '@portalspace/space';
import { LRUCache } from 'lru-cache';
import type { EditSet } from './edit-set.ts';
import { type Entry, GROUND_FIELDS, type VertexEdit, type VertexGround } from './entries.ts';
import type { Foundation } from './foundation.ts';
import { WORK_KINDS } from './kinds.ts';
import { sharersOf } from './sheets.ts';
import type { Surroundings } from './works/kind.ts';
import { reachOf } from './works/table.ts';

/** An imported thing this near to the terrain stands on it. Some hover a little, or are sunk into it. */
const STANDING_METERS = 2;

/** A client may ask for a revision that has since been replaced. A held brush makes some twenty a second. */
const REVISIONS_KEPT = 2048;

/** Where a vertex is in the lists of a chunk's `GroundPatch`. */
function indexIn(chunk: ChunkKey, { east, north }: MapVertex): number {
  return (east - columnOf(chunk) * CELLS_PER_SIDE) * (CELLS_PER_SIDE + 1) + north - rowOf(chunk) * CELLS_PER_SIDE;
}

/** A source and what has been imported, as they are with the edits laid over them. */
export class BuiltWorld implements PlacementSource, Surroundings {
  readonly edits: EditSet;
  readonly foundation: Foundation;
  readonly #revisions = new LRUCache<string, ChunkEdit[]>({ max: REVISIONS_KEPT });

  constructor(edits: EditSet, foundation: Foundation) {
    this.edits = edits;
    this.foundation = foundation;
  }

  /** Its edited vertices, and then the works that reach it. */
  groundEditsOf(chunk: ChunkKey): ChunkEdit[] {
    const works = Object.entries(WORK_KINDS).flatMap(([name, kind]) => {
      const reaching = this.worksOf<object>(name, chunk);
      return reaching.length > 0 ? kind.worksIn(chunk, reaching) : [];
    });
    return [...this.#vertexEditsOf(chunk), ...works];
  }

  worksOf<Value>(kind: string, chunk?: ChunkKey): [key: string, value: Value][] {
    return this.edits.works.list(kind, chunk);
  }

  builtIn(chunk: ChunkKey): BuiltPlacement[] {
    return this.edits.sheetOf(chunk).placements ?? [];
  }

  /** In order of vertex. Those on its north and east borders come from its neighbours' sheets. */
  #vertexEditsOf(chunk: ChunkKey): VertexEdit[] {
    if (!this.foundation.ground) return [];
    const [column, row] = [columnOf(chunk), rowOf(chunk)];
    const owners = [0, 1].flatMap((east) => [0, 1].map((north) => chunkKey(column + east, row + north)));
    const found: VertexEdit[] = [];
    for (const owner of new Set(owners)) {
      for (const [vertex, ground] of this.edits.verticesIn(owner)) {
        const along = [vertex.east - column * CELLS_PER_SIDE, vertex.north - row * CELLS_PER_SIDE];
        if (along.every((at) => at >= 0 && at <= CELLS_PER_SIDE))
          found.push({ vertex: indexIn(chunk, vertex), ...ground });
      }
    }
    return found.toSorted((a, b) => a.vertex - b.vertex);
  }

  /** Empty for ground that is as the source has it. The same edits always give the same revision. */
  revisionOf(chunk: ChunkKey): string {
    const edits = this.groundEditsOf(chunk);
    if (edits.length === 0) return '';
    const works = edits.filter((edit) => 'kind' in edit);
    const revision = createHash('sha256')
      .update(JSON.stringify(edits, ['vertex', ...GROUND_FIELDS]))
      .update(works.length > 0 ? JSON.stringify(works) : '')
      .digest('hex')
      .slice(0, 12);
    this.#revisions.set(revision, edits);
    return revision;
  }

  /** A chunk's edits at its present revision, or at a recent one. */
  groundEditsAt(chunk: ChunkKey, revision: string): ChunkEdit[] | undefined {
    return (
      this.#revisions.get(revision) ?? (this.revisionOf(chunk) === revision ? this.groundEditsOf(chunk) : undefined)
    );
  }

  /** Every chunk whose ground is edited. */
  listRevised(): ChunkKey[] {
    const revised = new Set(this.edits.works.chunks);
    for (const owner of this.edits.chunks)
      for (const [vertex] of this.edits.verticesIn(owner)) for (const id of this.#sharersOf(vertex)) revised.add(id);
    return [...revised];
  }

  /** The chunks whose ground these entries are part of. */
  groundUnder(entries: readonly Entry[]): ChunkKey[] {
    const under = (entry: Entry): ChunkKey[] =>
      entry.kind === 'ground' ? this.#sharersOf(entry) : entry.kind === 'work' ? reachOf(entry) : [];
    return [...new Set(entries.flatMap(under))];
  }

  /** What the source has at a vertex. Nothing beyond the edge of the world. */
  async originalAt(vertex: MapVertex): Promise<VertexGround | undefined> {
    for (const chunk of sharersOf(vertex)) {
      const found = await this.foundation.ground?.originalAt(chunk, indexIn(chunk, vertex));
      if (found) return found;
    }
    return undefined;
  }

  /** What the source has at a vertex, what is there now, and the metres from which its height counts. */
  async groundAt(vertex: MapVertex): Promise<{ original: VertexGround; now: VertexGround; base: number } | undefined> {
    const original = await this.originalAt(vertex);
    if (!original) return undefined;
    const now = { ...original };
    for (const field of GROUND_FIELDS) {
      const { value } = this.edits.at<Entry & { kind: 'ground' }>({ kind: 'ground', ...vertex, field });
      now[field] = value ?? original[field];
    }
    return { original, now, base: await this.baseAt(vertex) };
  }

  /** The metres from which the height table counts at a vertex. */
  async baseAt(vertex: MapVertex): Promise<number> {
    for (const chunk of sharersOf(vertex)) {
      const meters = await this.foundation.ground?.baseAt?.(chunk, indexIn(chunk, vertex));
      if (meters !== undefined) return meters;
    }
    return 0;
  }

  /**
   * Those that stood on the terrain rise and fall with it. They keep their own properties, which the host checks when
   * they come alive.
   */
  async importedIn(chunk: ChunkKey): Promise<readonly BuiltPlacement[]> {
    const { imported, ground: { unbaked } = {} } = this.foundation;
    const placements = ((await imported?.load(chunk)) ?? []) as readonly BuiltPlacement[];
    if (placements.length === 0) return placements;
    const edits = this.groundEditsOf(chunk);
    if (!unbaked?.has(chunk) && padsIn(edits).length === 0 && !edits.some((edit) => 'height' in edit))
      return placements;
    const terrains = [
      this.#terrainWith((id) => unbaked?.get(id) ?? []),
      this.#terrainWith((id) => this.groundEditsOf(id)),
    ];
    const moved: BuiltPlacement[] = [];
    for (const placement of placements) {
      const { x, y, z = NaN, cell } = placement.position;
      await Promise.all(terrains.map((terrain) => terrain.load(x, y)));
      const [then, now] = terrains.map((terrain) => terrain.groundAt(x, y));
      const follows = then.ok && now.ok && !isIndoors(cell) && Math.abs(z - then.z) < STANDING_METERS;
      moved.push(follows ? { ...placement, position: { ...placement.position, z: z + (now.z - then.z) } } : placement);
    }
    return moved;
  }

  /**
   * An edit replaces the imported placement that has its key, wherever a later import has put that. One that has been
   * baked into the source is left to it.
   */
  async placementsIn(chunk: ChunkKey): Promise<BuiltPlacement[]> {
    const imported = await this.importedIn(chunk);
    const built = this.builtIn(chunk);
    const isBaked = await Promise.all(built.map(async (placement) => this.foundation.isBaked?.(chunk, placement)));
    return [
      ...imported.filter(({ key }) => !this.edits.at<Entry>({ kind: 'placement', key }).value),
      ...built.filter((_, at) => !isBaked[at]),
    ];
  }

  /** Each with its height, for which those that stand on the terrain ask the terrain as it is now. */
  async load(chunk: ChunkKey): Promise<StoredPlacement[]> {
    const terrain = this.#terrainWith((id) => this.groundEditsOf(id));
    const found: StoredPlacement[] = [];
    for (const placement of await this.placementsIn(chunk)) {
      const { x, y, z } = placement.position;
      if (z === undefined) await terrain.load(x, y);
      const ground = z === undefined ? terrain.groundAt(x, y) : ({ ok: true, z } as const);
      if (ground.ok) found.push({ ...placement, position: { ...placement.position, z: ground.z } });
    }
    return found;
  }

  #sharersOf(vertex: MapVertex): ChunkKey[] {
    return sharersOf(vertex).filter((chunk) => touchesChunk(this.foundation.source.bounds, chunk));
  }

  #terrainWith(editsOf: (chunk: ChunkKey) => readonly ChunkEdit[]): Required<Terrain> {
    const { source } = this.foundation;
    return createSourceTerrain({ ...source, loadGround: (chunk) => source.loadGround(chunk, editsOf(chunk)) });
  }
}
