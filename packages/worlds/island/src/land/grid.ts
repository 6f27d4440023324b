import { CELL_METERS, CELLS_PER_SIDE, CHUNK_METERS } from '@portalspace/space';
import type { Layout, Spot } from './layout.ts';

/** Every terrain vertex of the world. Both arrays run north fastest, as a landblock's do. */
export interface Grid {
  side: number;
  west: number;
  south: number;
  /** Bytes for the height table. */
  heights: Uint8Array;
  words: Uint16Array;
}

export function createGrid({ size, firstColumn, firstRow }: Layout): Grid {
  const side = size * CELLS_PER_SIDE + 1;
  return {
    side,
    west: firstColumn * CHUNK_METERS,
    south: firstRow * CHUNK_METERS,
    heights: new Uint8Array(side * side),
    words: new Uint16Array(side * side),
  };
}

/** The nearest vertex. */
export const vertexAt = ({ side, west, south }: Grid, x: number, y: number): number =>
  Math.round((x - west) / CELL_METERS) * side + Math.round((y - south) / CELL_METERS);

export const spotOf = ({ side, west, south }: Grid, vertex: number): Spot => ({
  x: west + Math.floor(vertex / side) * CELL_METERS,
  y: south + (vertex % side) * CELL_METERS,
});

/** The up to eight vertices around one. */
export function neighboursOf({ side }: Grid, vertex: number): number[] {
  const offsets = (index: number): number[] => [-1, 0, 1].filter((step) => index + step >= 0 && index + step < side);
  return offsets(Math.floor(vertex / side))
    .flatMap((east) => offsets(vertex % side).map((north) => vertex + east * side + north))
    .filter((other) => other !== vertex);
}
