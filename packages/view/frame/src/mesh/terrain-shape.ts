import { CELL_METERS, CELLS_PER_SIDE, columnOf, normalize, rowOf, type Vec3 } from '@portalspace/space';
import { splitsSouthWestToNorthEast, type TerrainPatch, vertexIndex } from '@portalspace/dats';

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

/** A cell's two triangles, as six corner numbers. */
export function trianglesOf({ landblock }: TerrainPatch, cellX: number, cellY: number): number[] {
  const mapX = columnOf(landblock) * CELLS_PER_SIDE + cellX;
  return splitsSouthWestToNorthEast(mapX, rowOf(landblock) * CELLS_PER_SIDE + cellY) ? RISING : FALLING;
}

/** Calls `visit` with each corner of both of a cell's triangles, and that triangle's unit normal. */
function visitTriangles(
  patch: TerrainPatch,
  cellX: number,
  cellY: number,
  visit: (x: number, y: number, normal: Vec3) => void,
): void {
  const triangles = trianglesOf(patch, cellX, cellY);
  const heightAt = (east: number, north: number): number => patch.heights[vertexIndex(cellX + east, cellY + north)];
  for (const first of [0, 3]) {
    const { east, north } = CORNERS[triangles[first]];
    const normal = normalize([
      heightAt(0, north) - heightAt(1, north),
      heightAt(east, 0) - heightAt(east, 1),
      CELL_METERS,
    ]);
    for (let i = first; i < first + 3; i++) {
      visit(cellX + CORNERS[triangles[i]].east, cellY + CORNERS[triangles[i]].north, normal);
    }
  }
}

/**
 * Each vertex's normal in 127ths, from the triangles that touch it. Those of neighbouring landblocks count too, so that
 * the light does not jump at a border.
 */
export function normalsOf(patch: TerrainPatch, neighbours: TerrainPatch[]): number[][] {
  const sums = Array.from(patch.heights, (): Vec3 => [0, 0, 0]);
  for (const other of [patch, ...neighbours]) {
    const east = (columnOf(other.landblock) - columnOf(patch.landblock)) * CELLS_PER_SIDE;
    const north = (rowOf(other.landblock) - rowOf(patch.landblock)) * CELLS_PER_SIDE;
    const gather = (x: number, y: number, normal: Vec3): void => {
      if (Math.min(x + east, y + north) < 0 || Math.max(x + east, y + north) > CELLS_PER_SIDE) return;
      for (let axis = 0; axis < 3; axis++) sums[vertexIndex(x + east, y + north)][axis] += normal[axis];
    };
    for (let x = Math.max(0, -east - 1); x < Math.min(CELLS_PER_SIDE, CELLS_PER_SIDE + 1 - east); x++) {
      for (let y = Math.max(0, -north - 1); y < Math.min(CELLS_PER_SIDE, CELLS_PER_SIDE + 1 - north); y++) {
        visitTriangles(other, x, y, gather);
      }
    }
  }
  return sums.map((sum) => normalize(sum).map((axis) => Math.round(127 * axis)));
}
