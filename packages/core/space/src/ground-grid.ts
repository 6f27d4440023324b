import { type Bounds, CHUNK_METERS, originOf } from './coordinates.ts';
import { Diagonal, type GroundGrid, type GroundPatch } from './ground.ts';

/** The grid that bodies stand on in a patch. It may overhang the chunk, or cover only part of it. */
export function gridOf({ exact, chunk, side, heights, diagonals }: GroundPatch): GroundGrid {
  if (exact) return exact;
  const { x: west, y: south } = originOf(chunk);
  const meters = CHUNK_METERS / side;
  return { west, south, squareWidth: meters, squareDepth: meters, columns: side, rows: side, heights, diagonals };
}

/** By `Diagonal`: the east and north steps to the three corners of each triangle. */
const TRIANGLES: Record<number, number[][]> = {
  [Diagonal.southEastToNorthWest]: [
    [0, 0, 1, 0, 0, 1],
    [1, 1, 0, 1, 1, 0],
  ],
  [Diagonal.southWestToNorthEast]: [
    [1, 0, 1, 1, 0, 0],
    [0, 1, 0, 0, 1, 1],
  ],
  [Diagonal.hole]: [],
};

/**
 * Visits the triangles of each square that reaches into the bounds. `corners` is x, y and z of three, in world metres
 * and counter-clockwise from above. It is reused.
 */
export function visitGroundTriangles(patch: GroundPatch, bounds: Bounds, visit: (corners: Float64Array) => void): void {
  const { west, south, squareWidth, squareDepth, columns, rows, heights, diagonals } = gridOf(patch);
  const endColumn = Math.min(columns, Math.ceil((bounds.maxX - west) / squareWidth));
  const endRow = Math.min(rows, Math.ceil((bounds.maxY - south) / squareDepth));
  const corners = new Float64Array(9);
  for (let column = Math.max(0, Math.floor((bounds.minX - west) / squareWidth)); column < endColumn; column++) {
    for (let row = Math.max(0, Math.floor((bounds.minY - south) / squareDepth)); row < endRow; row++) {
      for (const steps of TRIANGLES[diagonals[column * rows + row]]) {
        for (let corner = 0; corner < 3; corner++) {
          const east = column + steps[2 * corner];
          const north = row + steps[2 * corner + 1];
          corners[3 * corner] = west + east * squareWidth;
          corners[3 * corner + 1] = south + north * squareDepth;
          corners[3 * corner + 2] = heights[east * (rows + 1) + north];
        }
        visit(corners);
      }
    }
  }
}
