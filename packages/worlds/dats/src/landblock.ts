import type { LandBlockInfo, Region } from '@portalspace/dat';
import {
  type BuildingShell,
  cellOf,
  type ChunkKey,
  FIRST_INDOOR_CELL,
  isIndoors,
  OUTDOORS,
  type Placement,
} from '@portalspace/space';
import { type Cell, loadCell } from './cells.ts';
import { infoRecordId, isOnMap } from './map.ts';
import { isPlaceable, placeStab } from './placement.ts';
import type { Records } from './records.ts';
import { loadScenery } from './scenery.ts';
import { loadTerrainPatch, type TerrainPatch } from './terrain/patch.ts';

/** Everything static in one landblock, as plain data in world metres. */
export interface Landblock {
  id: ChunkKey;
  /** Absent where the landblock is missing or damaged. */
  terrain: TerrainPatch | undefined;
  objects: Placement[];
  buildings: BuildingShell[];
  scenery: Placement[];
  /** In order of id. */
  cells: Cell[];
}

const CELLS_MAX = 0xfffe - FIRST_INDOOR_CELL;
/** Cells are read this many at a time. A whole batch that is missing means that the stated count is wrong. */
const CELL_BATCH = 256;

/** The cells that the info record counts, and any beyond them that an opening leads to. Others are disused. */
async function loadCells(
  records: Records,
  landblock: ChunkKey,
  numCells: number,
  entrances: number[],
): Promise<Cell[]> {
  const counted = Array.from({ length: Math.min(numCells, CELLS_MAX) }, (_, i) =>
    cellOf(landblock, FIRST_INDOOR_CELL + i),
  );
  const wanted = [...new Set([...counted, ...entrances])];
  const known = new Set([OUTDOORS, ...wanted]);
  const cells: Cell[] = [];
  while (wanted.length > 0) {
    const batch = await Promise.all(wanted.splice(0, CELL_BATCH).map((id) => loadCell(records, id)));
    const found = batch.filter((cell) => cell !== undefined);
    if (found.length === 0) break;
    cells.push(...found);
    for (const { to } of found.flatMap(({ openings }) => openings)) {
      if (!known.has(to)) wanted.push(to);
      known.add(to);
    }
  }
  return cells.toSorted((a, b) => a.id - b.id);
}

function placeContents(
  records: Records,
  landblock: ChunkKey,
  info: LandBlockInfo,
): Pick<Landblock, 'objects' | 'buildings'> {
  if (!info.objects.every(isPlaceable) || !info.buildings.every(isPlaceable)) {
    records.report('LandBlockInfo', info.id, 'is damaged: it has an object at an impossible position');
  }
  return {
    objects: info.objects.filter(isPlaceable).map((stab) => placeStab(landblock, stab)),
    buildings: info.buildings.filter(isPlaceable).map((building) => {
      const behind = building.portals
        .map(({ otherCell }) => otherCell)
        .filter((low) => isIndoors(low) && low !== 0xffff);
      return {
        ...placeStab(landblock, building),
        entrances: [...new Set(behind)].map((low) => cellOf(landblock, low)),
      };
    }),
  };
}

/**
 * Loads what there is. Gaps and damage inside the landblock are reported and left out; one with no info record is
 * normal. A caller that expects the landblock to exist reports a missing `terrain` itself. Pass `cells: false` for a
 * landblock too far away for its rooms to matter.
 */
export async function loadLandblock(
  records: Records,
  region: Region,
  id: ChunkKey,
  { cells: withCells = true } = {},
): Promise<Landblock> {
  if (!isOnMap(id)) return { id, terrain: undefined, objects: [], buildings: [], scenery: [], cells: [] };
  const [patch, info] = await Promise.all([
    loadTerrainPatch(records, region, id),
    records.find('LandBlockInfo', infoRecordId(id)),
  ]);
  const terrain = patch.ok ? patch.value : undefined;
  const { objects, buildings } = info.ok ? placeContents(records, id, info.value) : { objects: [], buildings: [] };
  const [scenery, cells] = await Promise.all([
    terrain ? loadScenery(records, region, terrain, buildings) : [],
    info.ok && withCells
      ? loadCells(
          records,
          id,
          info.value.numCells,
          buildings.flatMap(({ entrances }) => entrances),
        )
      : [],
  ]);
  return { id, terrain, objects, buildings, scenery, cells };
}
