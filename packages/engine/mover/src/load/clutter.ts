import { columnOf, CHUNK_METERS, type ChunkKey, type Point, rowOf } from '@portalspace/space';
import type { Box } from '../box.ts';

/** How far a landblock's things collide beyond its square. No landblock further from a body than this affects it. */
export const OVERHANG_METERS = 32;
/** More than a body's radius and one stride. */
const MARGIN_METERS = 0.75;
const TILE_METERS = 2;
const TILES_PER_SIDE = (CHUNK_METERS + 2 * OVERHANG_METERS) / TILE_METERS;

/** One bit for each tile of a landblock and its overhang, set where one stride could touch something. */
export type Clutter = Uint8Array;

export const createClutter = (): Clutter => new Uint8Array((TILES_PER_SIDE * TILES_PER_SIDE) / 8);

const tileAlong = (meters: number, columnOrRow: number): number =>
  Math.max(0, Math.min(TILES_PER_SIDE - 1, (meters - columnOrRow * CHUNK_METERS + OVERHANG_METERS) / TILE_METERS)) | 0;

export function markClutter(clutter: Clutter, id: ChunkKey, box: Box): void {
  const east = tileAlong(box.maxX + MARGIN_METERS, columnOf(id));
  const north = tileAlong(box.maxY + MARGIN_METERS, rowOf(id));
  for (let x = tileAlong(box.minX - MARGIN_METERS, columnOf(id)); x <= east; x++) {
    for (let y = tileAlong(box.minY - MARGIN_METERS, rowOf(id)); y <= north; y++) {
      const bit = x * TILES_PER_SIDE + y;
      clutter[bit >> 3] |= 1 << (bit & 7);
    }
  }
}

export function isCluttered(clutter: Clutter, id: ChunkKey, { x, y }: Point): boolean {
  const bit = tileAlong(x, columnOf(id)) * TILES_PER_SIDE + tileAlong(y, rowOf(id));
  return (clutter[bit >> 3] & (1 << (bit & 7))) !== 0;
}
