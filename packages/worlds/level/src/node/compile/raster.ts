import type { Bounds } from '@portalspace/space';
import type { Soup } from './soup.ts';

/** Square cells, row by row from the south-west corner. */
export interface Grid {
  west: number;
  south: number;
  meters: number;
  columns: number;
  rows: number;
}

/** Cells are at least `meters` wide, and at most `sideMax` of them lie along a side. */
export function gridOver({ minX, minY, maxX, maxY }: Bounds, meters: number, sideMax: number): Grid {
  const width = Math.max(meters, (maxX - minX) / sideMax, (maxY - minY) / sideMax);
  const count = (span: number): number => Math.max(1, Math.ceil(span / width));
  return { west: minX, south: minY, meters: width, columns: count(maxX - minX), rows: count(maxY - minY) };
}

/** Where the upright line through the middle of a cell meets a triangle. It holds only during the visit. */
export interface Crossing {
  cell: number;
  triangle: number;
  z: number;
  /** How far the front's normal points up, from −1 to 1. */
  up: number;
  /** The shares of the second and third corners. */
  second: number;
  third: number;
}

export function rasterize(soup: Soup, triangles: Uint32Array, grid: Grid, visit: (crossing: Crossing) => void): void {
  const { positions: p, corners } = soup;
  const { west, south, meters, columns, rows } = grid;
  const crossing: Crossing = { cell: 0, triangle: 0, z: 0.5, up: 0.5, second: 0.5, third: 0.5 };
  for (const triangle of triangles) {
    const [a, b, c] = [3 * corners[3 * triangle], 3 * corners[3 * triangle + 1], 3 * corners[3 * triangle + 2]];
    const [bx, by, bz] = [p[b] - p[a], p[b + 1] - p[a + 1], p[b + 2] - p[a + 2]];
    const [cx, cy, cz] = [p[c] - p[a], p[c + 1] - p[a + 1], p[c + 2] - p[a + 2]];
    const area = bx * cy - by * cx;
    if (area === 0) continue;
    crossing.triangle = triangle;
    crossing.up = area / Math.sqrt((by * cz - bz * cy) ** 2 + (bz * cx - bx * cz) ** 2 + area * area);
    const first = Math.max(0, Math.ceil((Math.min(p[a], p[b], p[c]) - west) / meters - 0.5));
    const last = Math.min(columns - 1, (Math.max(p[a], p[b], p[c]) - west) / meters - 0.5);
    const bottom = Math.max(0, Math.ceil((Math.min(p[a + 1], p[b + 1], p[c + 1]) - south) / meters - 0.5));
    const top = Math.min(rows - 1, (Math.max(p[a + 1], p[b + 1], p[c + 1]) - south) / meters - 0.5);
    for (let row = bottom; row <= top; row++) {
      const y = south + (row + 0.5) * meters - p[a + 1];
      for (let column = first; column <= last; column++) {
        const x = west + (column + 0.5) * meters - p[a];
        const second = (x * cy - y * cx) / area;
        const third = (bx * y - by * x) / area;
        if (second < -1e-9 || third < -1e-9 || second + third > 1 + 1e-9) continue;
        crossing.cell = row * columns + column;
        crossing.z = p[a + 2] + second * bz + third * cz;
        crossing.second = second;
        crossing.third = third;
        visit(crossing);
      }
    }
  }
}
