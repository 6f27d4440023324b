// How the ground looks at each vertex of a square grid.
import { clamp } from '@portalspace/space';
import { GROUND_LOOK_FLOATS, GroundLook } from '@portalspace/space/scene';
import type { GroundCover } from '../ground/cover.ts';
import type { Survey } from '../ground/survey.ts';
import { createSpot, type Spot } from '../land/land.ts';

export interface Lattice {
  west: number;
  south: number;
  /** Squares each way, and their width. */
  side: number;
  meters: number;
}

/** Both lists run column by column. */
export interface Looks {
  /** `GROUND_LOOK_FLOATS` for each vertex. */
  floats: Float32Array;
  /** As a spot's `water`. */
  waters: Float32Array;
}

/** Wider squares have no sheet of water. They rise to its surface instead, so that depths never fight far away. */
export const SHEET_SQUARE_METERS_MAX = 8;
/** For a river that is drawn from its banks' distance: metres of depth for each metre from them. */
const BED_GRADE = 0.3;
const RIVER_DEPTH_METERS = 7;

/** A river that is narrower than the squares would break into pools, so it is widened, until it is too thin to see. */
function depthAt({ z, water, bank, halfWidth }: Spot, sea: number, meters: number): number {
  // A little less, so that no paint shows beside the sheet.
  if (meters <= SHEET_SQUARE_METERS_MAX) return (water > sea ? water - z : Math.max(sea - z, -BED_GRADE * bank)) - 0.12;
  if (halfWidth * 9 < meters) return Math.max(sea - z, -BED_GRADE * meters);
  const widened = Math.max(0, 0.6 * meters - halfWidth) - bank;
  return Math.max(sea - z, Math.min(RIVER_DEPTH_METERS, BED_GRADE * widened * Math.min(1, 32 / meters)));
}

/** `visit` is told of each vertex, and may change its cover. */
export function lookOver(
  survey: Survey,
  { west, south, side, meters }: Lattice,
  sea: number,
  visit: (column: number, row: number, spot: Spot, cover: GroundCover) => void,
): Looks {
  const isFlooded = meters > SHEET_SQUARE_METERS_MAX;
  const floats = new Float32Array((side + 1) * (side + 1) * GROUND_LOOK_FLOATS);
  const waters = new Float32Array((side + 1) * (side + 1));
  const heightOf = ({ z, water }: Spot): number => (isFlooded ? Math.max(z, water) : z);
  // Three columns at a time, each with a vertex more at both ends, give the normals.
  const lines = [0, 1, 2].map(() => Array.from({ length: side + 3 }, createSpot));
  function sampleLine(column: number): Spot[] {
    const line = lines[(column + 3) % 3];
    line.forEach((spot, at) => survey.sample(west + column * meters, south + (at - 1) * meters, spot));
    return line;
  }
  let [before, line] = [sampleLine(-1), sampleLine(0)];
  for (let column = 0, vertex = 0; column <= side; column++) {
    const after = sampleLine(column + 1);
    for (let row = 0; row <= side; row++, vertex++) {
      const spot = line[row + 1];
      const east = (heightOf(before[row + 1]) - heightOf(after[row + 1])) / (2 * meters);
      const north = (heightOf(line[row]) - heightOf(line[row + 2])) / (2 * meters);
      const up = 1 / Math.sqrt(east * east + north * north + 1);
      const cover = survey.coverAt(west + column * meters, south + row * meters, spot, up);
      visit(column, row, spot, cover);
      const at = vertex * GROUND_LOOK_FLOATS;
      floats[at + GroundLook.z] = heightOf(spot);
      floats[at + GroundLook.normal] = east * up;
      floats[at + GroundLook.normal + 1] = north * up;
      for (let i = 0; i < 3; i++) floats[at + GroundLook.color + i] = cover.color[i];
      for (let i = 0; i < 4; i++) floats[at + GroundLook.shares + i] = cover.shares[i];
      floats[at + GroundLook.depth] = clamp(depthAt(spot, sea, meters), -32, 32);
      floats[at + GroundLook.woods] = cover.woods;
      waters[vertex] = spot.water;
    }
    [before, line] = [line, after];
  }
  return { floats, waters };
}
