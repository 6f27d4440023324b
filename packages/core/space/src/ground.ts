import { CHUNK_METERS, type ChunkKey, columnOf, rowOf } from './coordinates.ts';

/** How a square of the ground is cut into two triangles. A hole has neither. */
export const Diagonal = { southEastToNorthWest: 0, southWestToNorthEast: 1, hole: 2 } as const;

/** Ground on a grid of its own, which need not line up with the chunks. Lists run column by column. */
export interface GroundGrid {
  /** Where its first vertex is, in world metres. */
  west: number;
  south: number;
  /** Metres. */
  squareWidth: number;
  squareDepth: number;
  /** Of squares. */
  columns: number;
  rows: number;
  /** For each vertex, in metres. */
  heights: Float32Array;
  /** For each square, a `Diagonal`. */
  diagonals: Uint8Array;
}

/** One chunk's ground: a grid of `side` × `side` squares. Vertices and squares are listed column by column. */
export interface GroundPatch {
  chunk: ChunkKey;
  side: number;
  /** For each vertex, in metres. */
  heights: Float32Array;
  /** For each vertex, what the ground there is made of. Only the source knows what a value means. */
  surfaces: Uint16Array;
  /** For each vertex, 1 where the ground is itself the surface of shallow water, into which a walker sinks. */
  water: Uint8Array;
  /** For each square, a `Diagonal`. */
  diagonals: Uint8Array;
  /** Open sea, which cannot be walked into. */
  allWater: boolean;
  /** What bodies stand on, of which `heights` is then a rough copy. Where it ends within the chunk, so does the ground. */
  exact?: GroundGrid;
  /** For each square, or each of a finer grid, the height of the lake or sea over it, or −Infinity. Ground with these is a bed, and nobody sinks into it. */
  waterLevels?: Float32Array;
}

/** A change that a builder made to one vertex of a `GroundPatch`. Only the source knows what its other fields mean. */
export interface GroundEdit {
  vertex: number;
}

/** Filled in place by `sampleGround`, so that the mover allocates nothing. */
export interface GroundSample {
  z: number;
  normalX: number;
  normalY: number;
  normalZ: number;
  /** A walker sinks this far below `z`. */
  waterDepth: number;
}

export function createGroundSample(): GroundSample {
  return { z: 0.5, normalX: 0.5, normalY: 0.5, normalZ: 0.5, waterDepth: 0.5 }; // fractions, so V8 stores doubles from the start
}

/** How far a walker sinks in a square of water, and at the wet and the dry corners of a square of shore. */
const DEPTH_METERS = { open: 0.9, wetShore: 0.45, dryShore: 0.1 };

/** The patch's `waterLevels` at a point in its square, or −Infinity. */
export function waterLevelOn({ chunk, waterLevels }: GroundPatch, x: number, y: number): number {
  if (!waterLevels) return -Infinity;
  const side = Math.sqrt(waterLevels.length);
  const column = Math.min(side - 1, Math.floor((x / CHUNK_METERS - columnOf(chunk)) * side));
  const row = Math.min(side - 1, Math.floor((y / CHUNK_METERS - rowOf(chunk)) * side));
  return waterLevels[Math.max(0, column) * side + Math.max(0, row)];
}

/** A point this many squares beyond a grid is on its edge. */
const ROUNDING_SQUARES = 1e-6;

/** The ground at a point in world metres, which must lie in the patch's square or on its edge. Over a hole, `z` is NaN. */
export function sampleGround(patch: GroundPatch, x: number, y: number, out: GroundSample): GroundSample {
  const { chunk, side, water, exact } = patch;
  const heights = exact ? exact.heights : patch.heights;
  const columns = exact ? exact.columns : side;
  const rows = exact ? exact.rows : side;
  const meters = exact ? exact.squareWidth : CHUNK_METERS / side;
  const depth = exact ? exact.squareDepth : meters;
  const east = (x - (exact ? exact.west : columnOf(chunk) * CHUNK_METERS)) / meters;
  const north = (y - (exact ? exact.south : rowOf(chunk) * CHUNK_METERS)) / depth;
  const squareX = Math.min(columns - 1, Math.max(0, Math.floor(east)));
  const squareY = Math.min(rows - 1, Math.max(0, Math.floor(north)));
  const s = east - squareX;
  const t = north - squareY;
  const stride = rows + 1;
  const at = squareX * stride + squareY;
  const sw = heights[at];
  const nw = heights[at + 1];
  const se = heights[at + stride];
  const ne = heights[at + stride + 1];

  // Each triangle has one of the square's east-west edges and one of its north-south edges.
  const diagonal = (exact ? exact.diagonals : patch.diagonals)[squareX * rows + squareY];
  const rising = diagonal === Diagonal.southWestToNorthEast;
  const southEdge = rising ? s >= t : s + t <= 1;
  const eastEdge = rising === southEdge;
  const riseEast = southEdge ? se - sw : ne - nw;
  const riseNorth = eastEdge ? ne - se : nw - sw;
  out.z = rising || southEdge ? sw + s * riseEast + t * riseNorth : ne - (1 - s) * riseEast - (1 - t) * riseNorth;
  if (diagonal === Diagonal.hole) out.z = NaN;
  if (exact && Math.max(-s, -t, s - 1, t - 1) > ROUNDING_SQUARES) out.z = NaN;

  const riseAlong = riseNorth * (meters / depth);
  const length = Math.sqrt(riseEast * riseEast + riseAlong * riseAlong + meters * meters);
  out.normalX = (0 - riseEast) / length;
  out.normalY = (0 - riseAlong) / length;
  out.normalZ = meters / length;

  const wetCorners =
    exact || patch.waterLevels ? 0 : water[at] + water[at + 1] + water[at + stride] + water[at + stride + 1];
  if (wetCorners === 0 || wetCorners === 4) out.waterDepth = wetCorners === 0 ? 0 : DEPTH_METERS.open;
  else
    out.waterDepth = water[at + Math.round(s) * stride + Math.round(t)] ? DEPTH_METERS.wetShore : DEPTH_METERS.dryShore;
  return out;
}
