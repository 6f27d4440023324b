import {
  type Bounds,
  CHUNK_METERS,
  type ChunkKey,
  clamp,
  Diagonal,
  type GroundGrid,
  originOf,
  type Vec3,
} from '@portalspace/space';

/** A height that is known at every point. */
export type Surface = (x: number, y: number) => number;
/** Where a grid's vertices lie. */
export type Lattice = Omit<GroundGrid, 'heights' | 'diagonals'>;

export const extentOf = ({ west, south, squareWidth, squareDepth, columns, rows }: Lattice): Bounds => ({
  minX: west,
  minY: south,
  maxX: west + columns * squareWidth,
  maxY: south + rows * squareDepth,
});

export function squareOf(chunk: ChunkKey): Bounds {
  const { x, y } = originOf(chunk);
  return { minX: x, minY: y, maxX: x + CHUNK_METERS, maxY: y + CHUNK_METERS };
}

export const columnAt = ({ west, squareWidth, columns }: Lattice, x: number): number =>
  clamp(Math.floor((x - west) / squareWidth), 0, columns - 1);
export const rowAt = ({ south, squareDepth, rows }: Lattice, y: number): number =>
  clamp(Math.floor((y - south) / squareDepth), 0, rows - 1);

/** On a square's two triangles, at `s` of the way east and `t` of the way north. */
export function heightInSquare(
  diagonal: number,
  s: number,
  t: number,
  sw: number,
  se: number,
  nw: number,
  ne: number,
): number {
  if (diagonal === Diagonal.southWestToNorthEast)
    return s >= t ? sw + s * (se - sw) + t * (ne - se) : sw + s * (ne - nw) + t * (nw - sw);
  return s + t <= 1 ? sw + s * (se - sw) + t * (nw - sw) : ne - (1 - s) * (ne - nw) - (1 - t) * (ne - se);
}

/** It spans the holes, and goes on straight beyond the edges. */
export function heightOn(grid: GroundGrid, x: number, y: number): number {
  const { west, south, squareWidth, squareDepth, rows, heights, diagonals } = grid;
  const column = columnAt(grid, x);
  const row = rowAt(grid, y);
  const at = column * (rows + 1) + row;
  const s = (x - west) / squareWidth - column;
  const t = (y - south) / squareDepth - row;
  const diagonal = diagonals[column * rows + row];
  return heightInSquare(diagonal, s, t, heights[at], heights[at + rows + 1], heights[at + 1], heights[at + rows + 2]);
}

/** Beyond the grid there is a hole. */
export function diagonalOn(grid: GroundGrid, x: number, y: number): number {
  const column = Math.floor((x - grid.west) / grid.squareWidth);
  const row = Math.floor((y - grid.south) / grid.squareDepth);
  const isOn = column >= 0 && column < grid.columns && row >= 0 && row < grid.rows;
  return isOn ? grid.diagonals[column * grid.rows + row] : Diagonal.hole;
}

/** From the heights so many metres to each side, as far as those are within the bounds. */
export function normalOf(surface: Surface, x: number, y: number, meters: number, within: Bounds): Vec3 {
  const west = Math.max(within.minX, x - meters);
  const east = Math.min(within.maxX, x + meters);
  const south = Math.max(within.minY, y - meters);
  const north = Math.min(within.maxY, y + meters);
  const alongX = (surface(west, y) - surface(east, y)) / (east - west) || 0;
  const alongY = (surface(x, south) - surface(x, north)) / (north - south) || 0;
  const length = Math.sqrt(alongX * alongX + alongY * alongY + 1);
  return [alongX / length, alongY / length, 1 / length];
}

/** The same lattice with each square cut into `parts` × `parts`. Under 1, squares are joined instead. */
export function divide(lattice: Lattice, parts: number): Lattice {
  const [columns, rows] = [lattice.columns, lattice.rows].map((count) => Math.ceil(count * parts - 1e-9));
  const squareWidth = lattice.squareWidth * (lattice.columns / columns);
  const squareDepth = lattice.squareDepth * (lattice.rows / rows);
  return { west: lattice.west, south: lattice.south, squareWidth, squareDepth, columns, rows };
}

/** The part of a lattice whose squares reach into the bounds, and `margin` more all round. It may be empty. */
export function windowOf(lattice: Lattice, { minX, minY, maxX, maxY }: Bounds, margin: number): Lattice {
  const { west, south, squareWidth, squareDepth } = lattice;
  const firstColumn = Math.max(0, Math.floor((minX - west) / squareWidth) - margin);
  const firstRow = Math.max(0, Math.floor((minY - south) / squareDepth) - margin);
  return {
    west: west + firstColumn * squareWidth,
    south: south + firstRow * squareDepth,
    squareWidth,
    squareDepth,
    columns: Math.min(lattice.columns, Math.ceil((maxX - west) / squareWidth) + margin) - firstColumn,
    rows: Math.min(lattice.rows, Math.ceil((maxY - south) / squareDepth) + margin) - firstRow,
  };
}

/** The part of a grid that a chunk needs, with its squares cut until none is over `metersMax` wide. Its shape stays. */
export function refine(grid: GroundGrid, chunk: ChunkKey, metersMax: number): Lattice {
  const parts = Math.ceil(Math.max(grid.squareWidth, grid.squareDepth) / metersMax - 1e-9);
  return windowOf(divide(grid, parts), squareOf(chunk), 0);
}

/** `diagonalAt` is asked about the middle of each square. */
export function fillGrid(lattice: Lattice, surface: Surface, diagonalAt: Surface): GroundGrid {
  const { west, south, squareWidth, squareDepth, columns, rows } = lattice;
  const heights = new Float32Array((columns + 1) * (rows + 1));
  const diagonals = new Uint8Array(columns * rows);
  for (let column = 0; column <= columns; column++) {
    const x = west + column * squareWidth;
    for (let row = 0; row <= rows; row++) {
      const y = south + row * squareDepth;
      heights[column * (rows + 1) + row] = surface(x, y);
      if (column < columns && row < rows)
        diagonals[column * rows + row] = diagonalAt(x + squareWidth / 2, y + squareDepth / 2);
    }
  }
  return { ...lattice, heights, diagonals };
}
