// The dats' map is 255 × 255 landblocks. Each is the chunk with the same number, 0xXXYY.
import { type Bounds, CHUNK_METERS, chunkAt, type ChunkKey, LANDBLOCKS_PER_SIDE } from '@portalspace/space';

const MAP_METERS = LANDBLOCKS_PER_SIDE * CHUNK_METERS;
export const MAP_BOUNDS: Bounds = { minX: 0, minY: 0, maxX: MAP_METERS, maxY: MAP_METERS };

/** Whether a chunk is a landblock. */
export const isOnMap = (chunk: ChunkKey): boolean =>
  chunk >= 0 && chunk < 0xff00 && (chunk & 0xff) < LANDBLOCKS_PER_SIDE;

/** The landblock whose square holds the point, if it is on the map. */
export function landblockAt(x: number, y: number): ChunkKey | undefined {
  const chunk = chunkAt(x, y);
  return isOnMap(chunk) && !Number.isNaN(x + y) ? chunk : undefined;
}
