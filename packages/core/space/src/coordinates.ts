import { formatId } from '@portalspace/common';

export const CHUNK_METERS = 192;
export const CELL_METERS = 24;
export const CELLS_PER_SIDE = 8;
export const LANDBLOCKS_PER_SIDE = 255;
export const FIRST_INDOOR_CELL = 0x100;

/** 0xXXYY: the top half of every cell id in that landblock. */
export type ChunkKey = number;

/** World metres: x east, y north, z up. */
export interface Point {
  x: number;
  y: number;
  z: number;
}

/** A point and the cell that it is in, 0xXXYYCCCC. Indoors the cell, never x and y, decides the landblock. */
export interface Position extends Point {
  cell: number;
}

export const landblockOf = (column: number, row: number): ChunkKey => (column << 8) | row;
export const columnOf = (landblock: ChunkKey): number => landblock >> 8;
export const rowOf = (landblock: ChunkKey): number => landblock & 0xff;
export const landblockOfCell = (cell: number): ChunkKey => cell >>> 16;
export const cellOf = (landblock: ChunkKey, lowWord: number): number => landblock * 0x10000 + lowWord;
export const isIndoors = (cell: number): boolean => (cell & 0xffff) >= FIRST_INDOOR_CELL;
export const terrainRecordId = (landblock: ChunkKey): number => cellOf(landblock, 0xffff);
export const infoRecordId = (landblock: ChunkKey): number => cellOf(landblock, 0xfffe);
export const formatLandblock = (landblock: ChunkKey): string => formatId(terrainRecordId(landblock));

const isOnMap = (column: number, row: number): boolean =>
  column >= 0 && column < LANDBLOCKS_PER_SIDE && row >= 0 && row < LANDBLOCKS_PER_SIDE;

/** The landblock whose square holds the point, if it is on the map. */
export function chunkAt(x: number, y: number): ChunkKey | undefined {
  const column = Math.floor(x / CHUNK_METERS);
  const row = Math.floor(y / CHUNK_METERS);
  return isOnMap(column, row) ? landblockOf(column, row) : undefined;
}

/** The south-west corner. */
export function originOf(landblock: ChunkKey): Point {
  return { x: columnOf(landblock) * CHUNK_METERS, y: rowOf(landblock) * CHUNK_METERS, z: 0 };
}

/** The outdoor cell at a point; off the map, the nearest one. */
export function outdoorCellAt(x: number, y: number): number {
  const last = LANDBLOCKS_PER_SIDE * CELLS_PER_SIDE - 1;
  const east = Math.min(last, Math.max(0, Math.floor(x / CELL_METERS)));
  const north = Math.min(last, Math.max(0, Math.floor(y / CELL_METERS)));
  return cellOf(landblockOf(east >> 3, north >> 3), (east & 7) * CELLS_PER_SIDE + (north & 7) + 1);
}

/** The square of landblocks within `radius` of the centre that are on the map, nearest first. */
export function chunksAround(centre: ChunkKey, radius: number): ChunkKey[] {
  const found: { id: ChunkKey; distance: number }[] = [];
  for (let east = -radius; east <= radius; east++) {
    for (let north = -radius; north <= radius; north++) {
      const column = columnOf(centre) + east;
      const row = rowOf(centre) + north;
      if (isOnMap(column, row)) found.push({ id: landblockOf(column, row), distance: east * east + north * north });
    }
  }
  return found.toSorted((a, b) => a.distance - b.distance).map(({ id }) => id);
}

/** Metres from a point to the nearest part of a landblock's square, along the ground. */
export function distanceToChunk(landblock: ChunkKey, x: number, y: number): number {
  const half = CHUNK_METERS / 2;
  const east = Math.max(0, Math.abs(x - columnOf(landblock) * CHUNK_METERS - half) - half);
  const north = Math.max(0, Math.abs(y - rowOf(landblock) * CHUNK_METERS - half) - half);
  return Math.sqrt(east * east + north * north);
}
