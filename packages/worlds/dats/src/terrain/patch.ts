import type { Result } from '@portalspace/common';
import type { Region } from '@portalspace/dat';
import { CELLS_PER_SIDE, type ChunkKey, columnOf, Diagonal, type GroundPatch, rowOf } from '@portalspace/space';
import { isOnMap, terrainRecordId } from '../map.ts';
import type { RecordFailure, Records } from '../records.ts';
import { deepen } from './deep-water.ts';

export const VERTICES_PER_SIDE = CELLS_PER_SIDE + 1;

/** A region, with what the world's `world.json` says of its water. */
export interface WorldRegion extends Region {
  deepWater?: boolean;
}

/** One landblock's terrain. Both arrays are indexed by `vertexIndex`. */
export interface TerrainPatch {
  landblock: ChunkKey;
  /** Metres. */
  heights: Float32Array;
  /** See `roadOf`, `terrainTypeOf` and `sceneSlotOf`. */
  words: Uint16Array;
  /** Water at every vertex: open sea, which cannot be walked into. */
  allWater: boolean;
  /** As a `GroundPatch` has them. `heights` are then those of the bed. */
  waterLevels?: Float32Array;
}

export const vertexIndex = (x: number, y: number): number => x * VERTICES_PER_SIDE + y;
export const roadOf = (word: number): number => word & 3;
export const terrainTypeOf = (word: number): number => (word >> 2) & 31;
export const sceneSlotOf = (word: number): number => word >> 11;
export const terrainWord = (type: number, sceneSlot: number, road: number): number =>
  (sceneSlot << 11) | (type << 2) | road;
export const isWaterType = (type: number): boolean => type >= 16 && type <= 20;
export const isWater = (word: number): boolean => isWaterType(terrainTypeOf(word));

/**
 * Whether a cell's diagonal runs from south-west to north-east, or else from south-east to north-west. Drawing,
 * collision and scenery all ask here. The cell is counted from the corner of the map.
 */
export function splitsSouthWestToNorthEast(cellX: number, cellY: number): boolean {
  const hash =
    Math.imul(214614067, cellX * cellY) + Math.imul(1813693831, cellY) - Math.imul(1109124029, cellX) - 1369149221;
  return (hash | 0) < 0;
}

/** How many of a cell's four corners are water. */
export function waterCorners({ words }: TerrainPatch, cellX: number, cellY: number): number {
  const west = vertexIndex(cellX, cellY);
  const east = west + VERTICES_PER_SIDE;
  return +isWater(words[west]) + +isWater(words[west + 1]) + +isWater(words[east]) + +isWater(words[east + 1]);
}

/** The terrain words of a cell's corners: south-west, south-east, north-east, north-west. */
export function cornerWords({ words }: TerrainPatch, cellX: number, cellY: number): number[] {
  const west = vertexIndex(cellX, cellY);
  const east = west + VERTICES_PER_SIDE;
  return [words[west], words[east], words[east + 1], words[west + 1]];
}

/** Damage is reported. Absence is not, because every world but the retail one ends somewhere. */
export async function loadTerrainPatch(
  records: Records,
  region: WorldRegion,
  landblock: ChunkKey,
): Promise<Result<TerrainPatch, RecordFailure>> {
  if (!isOnMap(landblock)) return { ok: false, code: 'missing' };
  const id = terrainRecordId(landblock);
  const found = await records.find('LandBlock', id);
  if (!found.ok) return found;
  const { height, terrain } = found.value;
  const heights = Float32Array.from(height, (index) => region.land.heightTable[index]);
  if (!heights.every(Number.isFinite)) {
    records.report('LandBlock', id, "is damaged: it uses a height that is not a number in the region's table");
    return { ok: false, code: 'damaged' };
  }
  const patch = { landblock, heights, words: Uint16Array.from(terrain), allWater: terrain.every(isWater) };
  return { ok: true, value: region.deepWater ? deepen(patch, patch.words.map(terrainTypeOf)) : patch };
}

/** Its `surfaces` are the terrain words. */
export function groundOfPatch({ landblock, heights, words, allWater, waterLevels }: TerrainPatch): GroundPatch {
  const [west, south] = [columnOf(landblock) * CELLS_PER_SIDE, rowOf(landblock) * CELLS_PER_SIDE];
  const diagonals = new Uint8Array(CELLS_PER_SIDE * CELLS_PER_SIDE).map((_, at) =>
    splitsSouthWestToNorthEast(west + Math.floor(at / CELLS_PER_SIDE), south + (at % CELLS_PER_SIDE))
      ? Diagonal.southWestToNorthEast
      : Diagonal.southEastToNorthWest,
  );
  const water = Uint8Array.from(words, (word) => Number(isWater(word)));
  return {
    chunk: landblock,
    side: CELLS_PER_SIDE,
    heights,
    surfaces: words,
    water,
    diagonals,
    allWater,
    ...(waterLevels && { waterLevels }),
  };
}
