import { CHUNK_METERS, type ChunkKey, clamp, columnOf, type Point, rowOf } from '@portalspace/space';
import type { Box } from '../box.ts';

/** How far a chunk's things collide beyond its square. No chunk further from a body than this affects it. */
export const OVERHANG_METERS = 32;
/** More than a body's radius and its longest stride. */
const MARGIN_METERS = 0.81;
const TILE_METERS = 2;
const CHUNK_TILES = CHUNK_METERS / TILE_METERS;
const OVERHANG_TILES = OVERHANG_METERS / TILE_METERS;
const TILES_PER_SIDE = CHUNK_TILES + 2 * OVERHANG_TILES;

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

const isSet = (clutter: Clutter, bit: number): boolean => (clutter[bit >> 3] & (1 << (bit & 7))) !== 0;

/** Marks in the square of `merged` what `other` has there, whose chunk lies so many to the east and north. */
function addClutter(merged: Clutter, other: Clutter, east: number, north: number): void {
  const [first, last] = [OVERHANG_TILES, OVERHANG_TILES + CHUNK_TILES - 1];
  // A body just outside an overhang can touch what lies at its edge.
  const from = (chunks: number): number => Math.max(first, chunks * CHUNK_TILES - 1);
  const to = (chunks: number): number => Math.min(last, chunks * CHUNK_TILES + TILES_PER_SIDE);
  const inOther = (tile: number, chunks: number): number => clamp(tile - chunks * CHUNK_TILES, 0, TILES_PER_SIDE - 1);
  for (let x = from(east); x <= to(east); x++) {
    for (let y = from(north); y <= to(north); y++) {
      const bit = x * TILES_PER_SIDE + y;
      if (isSet(other, inOther(x, east) * TILES_PER_SIDE + inOther(y, north))) merged[bit >> 3] |= 1 << (bit & 7);
    }
  }
}

/** All that clutters a chunk's square. `clutterAt` gives that of the chunk so many to the east and north. */
export function mergeClutter(clutterAt: (east: number, north: number) => Clutter | undefined): Clutter {
  const merged = clutterAt(0, 0)?.slice() ?? createClutter();
  for (const east of [-1, 0, 1]) {
    for (const north of [-1, 0, 1]) {
      const other = east === 0 && north === 0 ? undefined : clutterAt(east, north);
      if (other) addClutter(merged, other, east, north);
    }
  }
  return merged;
}

export const isCluttered = (clutter: Clutter, column: number, row: number, { x, y }: Point): boolean =>
  isSet(clutter, tileAlong(x, column) * TILES_PER_SIDE + tileAlong(y, row));
