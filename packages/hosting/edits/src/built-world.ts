import { createHash } from 'node:crypto';
import type { BuiltPlacement } from '@portalspace/protocol';
import type { PlacementSource, StoredPlacement } from '@portalspace/sdk';
import {
  CELLS_PER_SIDE,
  columnOf,
  isIndoors,
  type ChunkKey,
  landblockOf,
  rowOf,
  terrainRecordId,
} from '@portalspace/space';
import {
  createDatTerrain,
  type GroundEdit,
  groundOfVertex,
  layGroundEdits,
  type MapVertex,
  type Records,
  type Region,
  type VertexGround,
  vertexIndex,
} from '@portalspace/dats';
import { isInDats } from './dat-objects.ts';
import type { EditSet } from './edit-set.ts';
import { type Entry, GROUND_FIELDS } from './entries.ts';
import { sharersOf } from './sheets.ts';
import type { UnbakedHeights } from './unbaked-heights.ts';

/** An imported thing this near to the terrain stands on it. Some hover a little, or are sunk into it. */
const STANDING_METERS = 2;

/** What lies under the edits. */
export interface Foundation {
  records: Records;
  region: Region;
  imported?: PlacementSource;
  /** For dats that were baked. */
  unbaked?: UnbakedHeights;
}

function indexIn(landblock: ChunkKey, { east, north }: MapVertex): number {
  return vertexIndex(east - columnOf(landblock) * CELLS_PER_SIDE, north - rowOf(landblock) * CELLS_PER_SIDE);
}

/** The landblocks whose ground these entries are part of. */
export const groundUnder = (entries: readonly Entry[]): ChunkKey[] => [
  ...new Set(entries.flatMap((entry) => (entry.kind === 'ground' ? sharersOf(entry) : []))),
];

/** The dats and what has been imported, as they are with the edits laid over them. */
export class BuiltWorld implements PlacementSource {
  readonly edits: EditSet;
  readonly foundation: Foundation;
  readonly records: Records;
  /** With the heights that the ground had before any edit, baked or not. */
  readonly firstRecords: Records;

  constructor(edits: EditSet, foundation: Foundation) {
    this.edits = edits;
    this.foundation = foundation;
    this.records = layGroundEdits(foundation.records, (landblock) => this.groundEditsOf(landblock));
    this.firstRecords = layGroundEdits(foundation.records, (landblock) => foundation.unbaked?.get(landblock) ?? []);
  }

  /** In order of vertex. Those on its north and east borders come from its neighbours' sheets. */
  groundEditsOf(landblock: ChunkKey): GroundEdit[] {
    const [column, row] = [columnOf(landblock), rowOf(landblock)];
    const owners = [0, 1].flatMap((east) => [0, 1].map((north) => landblockOf(column + east, row + north)));
    const found: GroundEdit[] = [];
    for (const owner of new Set(owners)) {
      for (const [vertex, ground] of this.edits.verticesIn(owner)) {
        const along = [vertex.east - column * CELLS_PER_SIDE, vertex.north - row * CELLS_PER_SIDE];
        if (along.every((at) => at >= 0 && at <= CELLS_PER_SIDE))
          found.push({ vertex: indexIn(landblock, vertex), ...ground });
      }
    }
    return found.toSorted((a, b) => a.vertex - b.vertex);
  }

  /** Empty for ground that is as the dats have it. The same edits always give the same revision. */
  revisionOf(landblock: ChunkKey): string {
    const edits = this.groundEditsOf(landblock);
    if (edits.length === 0) return '';
    return createHash('sha256')
      .update(JSON.stringify(edits, ['vertex', ...GROUND_FIELDS]))
      .digest('hex')
      .slice(0, 12);
  }

  /** Every landblock whose ground is edited. */
  listRevised(): ChunkKey[] {
    const revised = new Set<ChunkKey>();
    for (const owner of this.edits.landblocks)
      for (const [vertex] of this.edits.verticesIn(owner)) for (const id of sharersOf(vertex)) revised.add(id);
    return [...revised];
  }

  /** What the dats have at a vertex. Nothing beyond the edge of the world. */
  async originalAt(vertex: MapVertex): Promise<VertexGround | undefined> {
    for (const landblock of sharersOf(vertex)) {
      const found = await this.foundation.records.find('LandBlock', terrainRecordId(landblock));
      if (found.ok) return groundOfVertex(found.value, indexIn(landblock, vertex));
    }
    return undefined;
  }

  /**
   * Those that stood on the terrain rise and fall with it. They keep their own properties, which the host checks when
   * they come alive.
   */
  async importedIn(landblock: ChunkKey): Promise<readonly BuiltPlacement[]> {
    const { imported, region, unbaked } = this.foundation;
    const placements = ((await imported?.load(landblock)) ?? []) as readonly BuiltPlacement[];
    if (placements.length === 0) return placements;
    if (!unbaked?.has(landblock) && this.groundEditsOf(landblock).every(({ height }) => height === undefined))
      return placements;
    const terrains = [this.firstRecords, this.records].map((source) => createDatTerrain(source, region));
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
   * baked into the dats is left to them.
   */
  async placementsIn(landblock: ChunkKey): Promise<BuiltPlacement[]> {
    const imported = await this.importedIn(landblock);
    const built = this.edits.sheetOf(landblock).placements ?? [];
    const isBaked = await Promise.all(
      built.map((placement) => isInDats(this.foundation.records, landblock, placement)),
    );
    return [
      ...imported.filter(({ key }) => !this.edits.at<Entry>({ kind: 'placement', key }).value),
      ...built.filter((_, at) => !isBaked[at]),
    ];
  }

  /** Each with its height, for which those that stand on the terrain ask the terrain as it is now. */
  async load(landblock: ChunkKey): Promise<StoredPlacement[]> {
    const terrain = createDatTerrain(this.records, this.foundation.region);
    const found: StoredPlacement[] = [];
    for (const placement of await this.placementsIn(landblock)) {
      const { x, y, z } = placement.position;
      if (z === undefined) await terrain.load(x, y);
      const ground = z === undefined ? terrain.groundAt(x, y) : ({ ok: true, z } as const);
      if (ground.ok) found.push({ ...placement, position: { ...placement.position, z: ground.z } });
    }
    return found;
  }
}
