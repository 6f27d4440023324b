import { CHUNK_METERS, columnOf, rowOf } from '../coordinates.ts';
import type { GroundPatch } from '../ground.ts';
import type { Vec3 } from '../math/shapes.ts';
import { normalize } from '../math/vectors.ts';

/** Counter-clockwise from the south-west. */
export const CORNERS = [
  { east: 0, north: 0 },
  { east: 1, north: 0 },
  { east: 1, north: 1 },
  { east: 0, north: 1 },
];
// Each triangle starts at its right angle.
const RISING = [1, 2, 0, 3, 0, 2];
const FALLING = [0, 1, 3, 2, 3, 1];

/** By `Diagonal`. */
const TRIANGLES = [FALLING, RISING, []];

/** A square's two triangles, as six corner numbers. A hole has none. */
export const trianglesOf = ({ side, diagonals }: GroundPatch, x: number, y: number): number[] =>
  TRIANGLES[diagonals[x * side + y]];

/** Calls `visit` with each corner of both of a square's triangles, and that triangle's unit normal. */
function visitTriangles(
  patch: GroundPatch,
  x: number,
  y: number,
  visit: (x: number, y: number, normal: Vec3) => void,
): void {
  const { side, heights } = patch;
  const triangles = trianglesOf(patch, x, y);
  const heightAt = (east: number, north: number): number => heights[(x + east) * (side + 1) + y + north];
  for (let first = 0; first < triangles.length; first += 3) {
    const { east, north } = CORNERS[triangles[first]];
    const normal = normalize([
      heightAt(0, north) - heightAt(1, north),
      heightAt(east, 0) - heightAt(east, 1),
      CHUNK_METERS / side,
    ]);
    for (let i = first; i < first + 3; i++)
      visit(x + CORNERS[triangles[i]].east, y + CORNERS[triangles[i]].north, normal);
  }
}

/**
 * Each vertex's normal in 127ths, from the triangles that touch it. Those of neighbouring chunks with the same `side`
 * count too, so that the light does not jump at a border.
 */
export function normalsOf(patch: GroundPatch, neighbours: GroundPatch[]): number[][] {
  const { side } = patch;
  const sums = Array.from(patch.heights, (): Vec3 => [0, 0, 0]);
  for (const other of [patch, ...neighbours].filter((it) => it.side === side)) {
    const east = (columnOf(other.chunk) - columnOf(patch.chunk)) * side;
    const north = (rowOf(other.chunk) - rowOf(patch.chunk)) * side;
    const gather = (x: number, y: number, normal: Vec3): void => {
      if (Math.min(x + east, y + north) < 0 || Math.max(x + east, y + north) > side) return;
      for (let axis = 0; axis < 3; axis++) sums[(x + east) * (side + 1) + y + north][axis] += normal[axis];
    };
    for (let x = Math.max(0, -east - 1); x < Math.min(side, side + 1 - east); x++) {
      for (let y = Math.max(0, -north - 1); y < Math.min(side, side + 1 - north); y++)
        visitTriangles(other, x, y, gather);
    }
  }
  return sums.map((sum) => normalize(sum).map((axis) => Math.round(127 * axis)));
}
