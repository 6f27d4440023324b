// In the dats, water is paint on level ground. A world that asks for deep water has that ground dug out beneath it.
import { CELLS_PER_SIDE, columnOf, mixBits, rowOf } from '@portalspace/space';
import type { TerrainPatch } from './patch.ts';

const VERTICES_PER_SIDE = CELLS_PER_SIDE + 1;
/** By terrain type: running and standing fresh water, two kinds of shallow sea, and the deep sea. */
const DEPTH_METERS: Partial<Record<number, number>> = { 16: 2.5, 17: 6, 18: 4, 19: 4, 20: 14 };
/** The bed is uneven by this share of its depth, either way, so that shores do not follow the grid. */
const UNEVENNESS = 0.3;
/** The surface lies this far under the painted one, so that a level shore stays dry. */
const BANK_METERS = 0.25;

/** `types` is each vertex's terrain type. Two landblocks agree along their border. */
export function deepen(patch: TerrainPatch, types: Uint16Array): TerrainPatch {
  const { landblock, heights: painted } = patch;
  if (!types.some((type) => DEPTH_METERS[type])) return patch;
  const heights = painted.map((height, vertex) => {
    const x = columnOf(landblock) * CELLS_PER_SIDE + Math.floor(vertex / VERTICES_PER_SIDE);
    const y = rowOf(landblock) * CELLS_PER_SIDE + (vertex % VERTICES_PER_SIDE);
    const chance = mixBits((x << 12) + y) / 2 ** 31 - 1;
    return height - (DEPTH_METERS[types[vertex]] ?? 0) * (1 + UNEVENNESS * chance);
  });
  const waterLevels = new Float32Array(CELLS_PER_SIDE * CELLS_PER_SIDE).map((_, square) => {
    const west = square + Math.floor(square / CELLS_PER_SIDE);
    const corners = [west, west + 1, west + VERTICES_PER_SIDE, west + VERTICES_PER_SIDE + 1];
    const isWet = corners.some((vertex) => DEPTH_METERS[types[vertex]]);
    return isWet ? Math.min(...corners.map((vertex) => painted[vertex])) - BANK_METERS : -Infinity;
  });
  return { ...patch, heights, allWater: false, waterLevels };
}
