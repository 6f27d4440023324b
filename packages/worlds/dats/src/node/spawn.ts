import { recordTypeOf } from '@portalspace/dat';
import {
  CHUNK_METERS,
  type ChunkKey,
  createGroundSample,
  originOf,
  type Place,
  sampleGround,
  waterLevelOn,
} from '@portalspace/space';
import { loadLandblock } from '../landblock.ts';
import { landblockOfCell } from '../map.ts';
import { groundOfPatch, loadTerrainPatch } from '../terrain/patch.ts';
import type { OpenWorld } from './open-world.ts';

const HOLTBURG = { landblock: 0xa9b4, x: 84, y: 7.1, heading: 9 };
const SEARCH_STEP_METERS = 8;
/** Far enough from a building's origin to be outside it, and near enough to see it. */
const BUILDING_CLEARANCE_METERS = 16;
const LEVEL_NORMAL_Z = 0.85;

/** Every landblock, those with the most buildings first. */
async function landblocksByBuildings({ dats, records }: OpenWorld): Promise<ChunkKey[]> {
  const buildings = new Map<ChunkKey, number>();
  for await (const { id } of dats.files.cell.entries()) {
    const type = recordTypeOf('cell', id);
    if (type === 'LandBlock' && !buildings.has(landblockOfCell(id))) buildings.set(landblockOfCell(id), 0);
    const info = type === 'LandBlockInfo' ? await records.find(type, id) : undefined;
    if (info?.ok) buildings.set(landblockOfCell(id), info.value.buildings.length);
  }
  return [...buildings].toSorted(([, a], [, b]) => b - a).map(([landblock]) => landblock);
}

/** Dry ground, by preference level, clear of the buildings and near them. */
async function findDryGround({ records, region }: OpenWorld, id: ChunkKey): Promise<Place | undefined> {
  const patch = await loadTerrainPatch(records, region, id);
  if (!patch.ok || patch.value.allWater) return undefined;
  const { buildings } = await loadLandblock(records, region, id, { cells: false });
  const corner = originOf(id);
  const landmarks =
    buildings.length > 0
      ? buildings.map(({ origin }) => origin)
      : [[corner.x + CHUNK_METERS / 2, corner.y + CHUNK_METERS / 2]];
  const surface = groundOfPatch(patch.value);
  const ground = createGroundSample();
  let best: { place: Place; cost: number } | undefined;
  for (let x = corner.x + SEARCH_STEP_METERS / 2; x < corner.x + CHUNK_METERS; x += SEARCH_STEP_METERS) {
    for (let y = corner.y + SEARCH_STEP_METERS / 2; y < corner.y + CHUNK_METERS; y += SEARCH_STEP_METERS) {
      sampleGround(surface, x, y, ground);
      if (ground.waterDepth > 0 || ground.z < waterLevelOn(surface, x, y)) continue;
      const nearest = Math.min(...landmarks.map(([east, north]) => Math.hypot(east - x, north - y)));
      const cost =
        nearest + (nearest < BUILDING_CLEARANCE_METERS ? 1000 : 0) + (ground.normalZ < LEVEL_NORMAL_Z ? 2000 : 0);
      if (!best || cost < best.cost) best = { place: { x, y }, cost };
    }
  }
  return best?.place;
}

/** Where players start if nobody has said: Holtburg where it exists, else on dry ground among the most buildings. */
export async function findDefaultSpawn(world: OpenWorld): Promise<Place | undefined> {
  const holtburg = await loadTerrainPatch(world.records, world.region, HOLTBURG.landblock);
  if (holtburg.ok && !holtburg.value.allWater) {
    const corner = originOf(HOLTBURG.landblock);
    return { x: corner.x + HOLTBURG.x, y: corner.y + HOLTBURG.y, heading: HOLTBURG.heading };
  }
  for (const landblock of await landblocksByBuildings(world)) {
    const place = await findDryGround(world, landblock);
    if (place) return place;
  }
  return undefined;
}
