// The ground of a chunk, as bodies stand on it and as a map shows it.
import { Cover, SurfaceBits } from '@portalspace/land/brush-codes';
import {
  CELL_METERS,
  CELLS_PER_SIDE,
  CHUNK_METERS,
  type ChunkKey,
  type GroundPatch,
  originOf,
  type Pacer,
  type Point,
} from '@portalspace/space';
import { FINEST_SQUARE_METERS } from '@portalspace/space/scene';
import { createSpot } from '../land/land.ts';
import type { GroundCover } from './cover.ts';
import type { Survey } from './survey.ts';

const SIDE = CHUNK_METERS / FINEST_SQUARE_METERS;
/** Of a pacer's units, for each sample. */
export const SAMPLE_WORK = 0.6;

/** The one that lies on top. */
function topOf({ shares: [rock, sand, snow, earth] }: GroundCover): number {
  if (earth > 0.5) return Cover.earth;
  return snow > 0.5 ? Cover.snow : rock > 0.5 ? Cover.rock : sand > 0.5 ? Cover.sand : Cover.grass;
}

/** Only at the corners of the cells, which is a hundredth of the work. Its `water` marks rivers and lakes. */
export function roughPatchOf(survey: Survey, chunk: ChunkKey): GroundPatch {
  const { x: west, y: south } = originOf(chunk);
  const [side, spot] = [CELLS_PER_SIDE, createSpot()];
  const count = (side + 1) * (side + 1);
  const [heights, surfaces, water] = [new Float32Array(count), new Uint16Array(count), new Uint8Array(count)];
  for (let at = 0; at < count; at++) {
    const [x, y] = [west + CELL_METERS * Math.floor(at / (side + 1)), south + CELL_METERS * (at % (side + 1))];
    const cover = survey.coverAt(x, y, survey.sample(x, y, spot), 1);
    heights[at] = spot.z;
    surfaces[at] = topOf(cover) | (cover.woods > 0.5 ? SurfaceBits.wooded : 0);
    water[at] = Number(spot.bank < CELL_METERS / 3);
  }
  return { chunk, side, heights, surfaces, water, diagonals: new Uint8Array(side * side), allWater: false };
}

/** For each square with a corner under a river or a lake, the mean level of the water. Nothing if there is none. */
function levelsOf(heights: Float32Array, waters: Float32Array, sea: number): Float32Array | undefined {
  let levels: Float32Array | undefined;
  for (let square = 0; square < SIDE * SIDE; square++) {
    const first = square + Math.floor(square / SIDE);
    let [sum, count, isWet] = [0, 0, false];
    for (let corner = 0; corner < 4; corner++) {
      const at = first + (corner & 1) + (corner >> 1) * (SIDE + 1);
      if (waters[at] <= sea) continue;
      sum += waters[at];
      count++;
      isWet ||= waters[at] > heights[at];
    }
    if (isWet) (levels ??= new Float32Array(SIDE * SIDE).fill(-Infinity))[square] = sum / count;
  }
  return levels;
}

export async function patchOf(survey: Survey, chunk: ChunkKey, sea: number, pace: Pacer): Promise<GroundPatch> {
  const { x: west, y: south } = originOf(chunk);
  const [heights, waters] = [0, 1].map(() => new Float32Array((SIDE + 1) * (SIDE + 1)));
  const spot = createSpot();
  let hasRiver = false;
  for (let column = 0, at = 0; column <= SIDE; column++) {
    for (let row = 0; row <= SIDE; row++, at++) {
      survey.sample(west + column * FINEST_SQUARE_METERS, south + row * FINEST_SQUARE_METERS, spot);
      heights[at] = spot.z;
      waters[at] = spot.water;
      hasRiver ||= spot.water > sea;
    }
    await pace(SAMPLE_WORK * SIDE);
  }
  const rough = roughPatchOf(survey, chunk);
  const squares = { squareWidth: FINEST_SQUARE_METERS, squareDepth: FINEST_SQUARE_METERS, columns: SIDE, rows: SIDE };
  return {
    ...rough,
    water: rough.water.fill(0),
    exact: { west, south, ...squares, heights, diagonals: new Uint8Array(SIDE * SIDE) },
    waterLevels: hasRiver ? levelsOf(heights, waters, Math.fround(sea)) : undefined,
  };
}

/** The ground at a point, on the same triangle as a patch has there. `spot` is left as at a corner of that. */
export function standOn(survey: Survey, x: number, y: number, spot = createSpot()): { z: number; normal: Point } {
  const meters = FINEST_SQUARE_METERS;
  const [west, south] = [meters * Math.floor(x / meters), meters * Math.floor(y / meters)];
  const [s, t] = [(x - west) / meters, (y - south) / meters];
  const heightAt = (east: number, north: number): number =>
    Math.fround(survey.sample(west + east * meters, south + north * meters, spot).z);
  const [se, nw] = [heightAt(1, 0), heightAt(0, 1)];
  const far = Number(s + t > 1);
  const corner = heightAt(far, far);
  const [east, north] = far ? [corner - nw, corner - se] : [se - corner, nw - corner];
  const length = Math.sqrt(meters * meters + east * east + north * north);
  const normal = { x: -east / length, y: -north / length, z: meters / length };
  return { z: corner + (s - far) * east + (t - far) * north, normal };
}
