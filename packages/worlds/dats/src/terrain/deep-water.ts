// In the dats, water is paint on level ground. A world that asks for deep water has that ground dug out beneath it.
import { CELLS_PER_SIDE, type ChunkKey, columnOf, mixBits, rowOf } from '@portalspace/space';

const VERTICES_PER_SIDE = CELLS_PER_SIDE + 1;
/** By terrain type: running and standing fresh water, two kinds of shallow sea, and the deep sea. */
const DEPTH_METERS: Partial<Record<number, number>> = { 16: 2.5, 17: 3, 18: 4, 19: 4, 20: 14 };
/** A lake is this many times as deep away from its shore, which is gentle enough to keep a jetty within a step. */
const LAKE = { type: 17, middle: 2.5 };
/** The bed is uneven by this share of its depth, either way. */
const UNEVENNESS = 0.3;
/** The surface lies this far under the painted one, so that a level shore stays dry. */
const BANK_METERS = 0.25;

/** Never on a landblock's border, beyond which the shore is not known. */
function isMidLake(types: Uint16Array, vertex: number): boolean {
  const row = vertex % VERTICES_PER_SIDE;
  const steps = [0, 1, -1, VERTICES_PER_SIDE, -VERTICES_PER_SIDE];
  return row > 0 && row < CELLS_PER_SIDE && steps.every((step) => types[vertex + step] === LAKE.type);
}

/** `types` is each vertex's terrain type. Two landblocks agree along their border. */
export function deepen<Patch extends { landblock: ChunkKey; heights: Float32Array }>(
  patch: Patch,
  types: Uint16Array,
): Patch {
  const { landblock, heights: painted } = patch;
  if (!types.some((type) => DEPTH_METERS[type])) return patch;
  const heights = painted.map((height, vertex) => {
    const x = columnOf(landblock) * CELLS_PER_SIDE + Math.floor(vertex / VERTICES_PER_SIDE);
    const y = rowOf(landblock) * CELLS_PER_SIDE + (vertex % VERTICES_PER_SIDE);
    const chance = mixBits((x << 12) + y) / 0x8000_0000 - 1;
    const depth = (DEPTH_METERS[types[vertex]] ?? 0) * (isMidLake(types, vertex) ? LAKE.middle : 1);
    return height - depth * (1 + UNEVENNESS * chance);
  });
  const waterLevels = new Float32Array(CELLS_PER_SIDE * CELLS_PER_SIDE).map((_, square) => {
    const west = square + Math.floor(square / CELLS_PER_SIDE);
    const corners = [west, west + 1, west + VERTICES_PER_SIDE, west + VERTICES_PER_SIDE + 1];
    const isWet = corners.some((vertex) => DEPTH_METERS[types[vertex]]);
    return isWet ? Math.min(...corners.map((vertex) => painted[vertex])) - BANK_METERS : -Infinity;
  });
  return { ...patch, heights, allWater: false, waterLevels };
}
