// The dats' map is 255 × 255 landblocks. Each is the chunk with the same number, 0xXXYY.
import { formatId } from '@portalspace/common';
import { type Bounds, cellOf, CHUNK_METERS, chunkAt, type ChunkKey } from '@portalspace/space';

export const LANDBLOCKS_PER_SIDE = 255;
const MAP_METERS = LANDBLOCKS_PER_SIDE * CHUNK_METERS;
export const MAP_BOUNDS: Bounds = { minX: 0, minY: 0, maxX: MAP_METERS, maxY: MAP_METERS };

export const landblockOf = (column: number, row: number): ChunkKey => (column << 8) | row;
export const landblockOfCell = (cell: number): ChunkKey => cell >>> 16;
export const terrainRecordId = (landblock: ChunkKey): number => cellOf(landblock, 0xffff);
export const infoRecordId = (landblock: ChunkKey): number => cellOf(landblock, 0xfffe);
export const formatLandblock = (landblock: ChunkKey): string => formatId(terrainRecordId(landblock));

/** Whether a chunk is a landblock. */
export const isOnMap = (chunk: ChunkKey): boolean =>
  chunk >= 0 && chunk < 0xff00 && (chunk & 0xff) < LANDBLOCKS_PER_SIDE;

/** The landblock whose square holds the point, if it is on the map. */
export function landblockAt(x: number, y: number): ChunkKey | undefined {
  const chunk = chunkAt(x, y);
  return isOnMap(chunk) && !Number.isNaN(x + y) ? chunk : undefined;
}
