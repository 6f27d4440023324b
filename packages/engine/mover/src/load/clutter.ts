import { CHUNK_METERS, type ChunkKey, columnOf, type Point, rowOf } from '@portalspace/space';
import type { Box } from '../box.ts';

/** How far a chunk's things collide beyond its square. No chunk further from a body than this affects it. */
export const OVERHANG_METERS = 32;
/** More than a body's radius and one stride. */
const MARGIN_METERS = 0.75;
const TILE_METERS = 2;
const TILES_PER_SIDE = (CHUNK_METERS + 2 * OVERHANG_METERS) / TILE_METERS;

/** One bit for each tile of a chunk and its overhang, set where one stride could touch something. */
export type Clutter = Uint8Array;

export const createClutter = (): Clutter => new Uint8Array((TILES_PER_SIDE * TILES_PER_SIDE) / 8);

const tileAlong = (meters: number, columnOrRow: number): number =>
  Math.max(0, Math.min(TILES_PER_SIDE - 1, (meters - columnOrRow * CHUNK_METERS + OVERHANG_METERS) / TILE_METERS)) | 0;

export function markClutter(clutter: Clutter, key: ChunkKey, box: Box): void {
  const east = tileAlong(box.maxX + MARGIN_METERS, columnOf(key));
  const north = tileAlong(box.maxY + MARGIN_METERS, rowOf(key));
  for (let x = tileAlong(box.minX - MARGIN_METERS, columnOf(key)); x <= east; x++) {
    for (let y = tileAlong(box.minY - MARGIN_METERS, rowOf(key)); y <= north; y++) {
      const bit = x * TILES_PER_SIDE + y;
      clutter[bit >> 3] |= 1 << (bit & 7);
    }
  }
}

export function isCluttered(clutter: Clutter, key: ChunkKey, { x, y }: Point): boolean {
  const bit = tileAlong(x, columnOf(key)) * TILES_PER_SIDE + tileAlong(y, rowOf(key));
  return (clutter[bit >> 3] & (1 << (bit & 7))) !== 0;
}
