import type { Point } from '@portalspace/space';
import { type Box, boxAround } from '../box.ts';
import { TRIANGLES_PER_LEAF } from '../load/shape.ts';
import type { Solid } from '../load/solid.ts';
import { createShortlist, type Shortlist } from '../shortlist.ts';

/** Beyond these, searching a solid's tree for each question costs less than gathering its triangles once. */
const GATHERED_OF_ONE_MAX = 96;
const GATHERED_MAX = 4096;

/** Three corners, then the unit normal at `NORMAL`. */
export const TRIANGLE_FLOATS = 12;
export const NORMAL = 9;
/** The place in `triangles` for one that is looked at without being gathered. */
export const SPARE = GATHERED_MAX * TRIANGLE_FLOATS;

/** A `Round` in the world. */
export interface PlacedRound {
  x: number;
  y: number;
  bottom: number;
  top: number;
  radius: number;
  rounding: number;
}

/** The pieces of solids that lie in the box of interest, in world metres. */
export interface Obstacles {
  readonly triangles: Float64Array;
  /** How much of `triangles` is filled. */
  triangleFloats: number;
  readonly rounds: PlacedRound[];
  roundCount: number;
  /** The solids that have too many triangles in the box. None of those is gathered: `searchDense` finds them. */
  readonly dense: Shortlist<Solid>;
  readonly denseBox: Box;
}

export function createObstacles(): Obstacles {
  return {
    triangles: new Float64Array(SPARE + TRIANGLE_FLOATS),
    triangleFloats: 0,
    rounds: [],
    roundCount: 0,
    dense: createShortlist(),
    denseBox: boxAround(),
  };
}

/** The box of interest in a shape's own space: its least corner, then its greatest. */
const local = new Float64Array(6);

export function clearObstacles(obstacles: Obstacles): void {
  obstacles.triangleFloats = obstacles.roundCount = obstacles.dense.count = 0;
}

function localize({ matrix, scale }: Solid, box: Box): void {
  const halfX = (box.maxX - box.minX) / 2;
  const halfY = (box.maxY - box.minY) / 2;
  const halfZ = (box.maxZ - box.minZ) / 2;
  for (let axis = 0; axis < 3; axis++) {
    const x = matrix[3 * axis] / (scale * scale);
    const y = matrix[3 * axis + 1] / (scale * scale);
    const z = matrix[3 * axis + 2] / (scale * scale);
    const middle =
      x * (box.minX + halfX - matrix[9]) + y * (box.minY + halfY - matrix[10]) + z * (box.minZ + halfZ - matrix[11]);
    const half = Math.abs(x) * halfX + Math.abs(y) * halfY + Math.abs(z) * halfZ;
    local[axis] = middle - half;
    local[axis + 3] = middle + half;
  }
}

function isNodeNear(tree: Float32Array, at: number): boolean {
  return (
    tree[at] <= local[3] &&
    tree[at + 1] <= local[4] &&
    tree[at + 2] <= local[5] &&
    tree[at + 3] >= local[0] &&
    tree[at + 4] >= local[1] &&
    tree[at + 5] >= local[2]
  );
}

function isTriangleNear(source: Float32Array, at: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const a = source[at + axis];
    const b = source[at + axis + 3];
    const c = source[at + axis + 6];
    if (a < local[axis] && b < local[axis] && c < local[axis]) return false;
    if (a > local[axis + 3] && b > local[axis + 3] && c > local[axis + 3]) return false;
  }
  return true;
}

/** Puts a triangle of a shape at `at` in `triangles`. Returns false if it has no area. */
export function placeTriangle(
  triangles: Float64Array,
  source: Float32Array,
  from: number,
  matrix: number[],
  at: number,
): boolean {
  for (let corner = 0; corner < 9; corner += 3) {
    const x = source[from + corner];
    const y = source[from + corner + 1];
    const z = source[from + corner + 2];
    triangles[at + corner] = matrix[0] * x + matrix[3] * y + matrix[6] * z + matrix[9];
    triangles[at + corner + 1] = matrix[1] * x + matrix[4] * y + matrix[7] * z + matrix[10];
    triangles[at + corner + 2] = matrix[2] * x + matrix[5] * y + matrix[8] * z + matrix[11];
  }
  const abX = triangles[at + 3] - triangles[at];
  const abY = triangles[at + 4] - triangles[at + 1];
  const abZ = triangles[at + 5] - triangles[at + 2];
  const acX = triangles[at + 6] - triangles[at];
  const acY = triangles[at + 7] - triangles[at + 1];
  const acZ = triangles[at + 8] - triangles[at + 2];
  const x = abY * acZ - abZ * acY;
  const y = abZ * acX - abX * acZ;
  const z = abX * acY - abY * acX;
  const length = Math.sqrt(x * x + y * y + z * z);
  if (!(length > 0 && length < Infinity)) return false;
  triangles[at + NORMAL] = x / length;
  triangles[at + NORMAL + 1] = y / length;
  triangles[at + NORMAL + 2] = z / length;
  return true;
}

/** Returns false, having gathered none, if there are too many. */
function gatherTriangles(obstacles: Obstacles, { shape, matrix }: Solid): boolean {
  const { triangles } = obstacles;
  const { tree, triangles: source } = shape;
  const leaves = (tree.length / 12) | 0;
  let filled = obstacles.triangleFloats;
  const full = Math.min(SPARE, filled + GATHERED_OF_ONE_MAX * TRIANGLE_FLOATS);
  let node = 1;
  for (;;) {
    if (isNodeNear(tree, 6 * node)) {
      if (node < leaves) {
        node *= 2;
        continue;
      }
      const first = (node - leaves) * TRIANGLES_PER_LEAF * 9;
      const end = Math.min(source.length, first + TRIANGLES_PER_LEAF * 9);
      for (let at = first; at < end; at += 9) {
        if (!isTriangleNear(source, at)) continue;
        if (filled === full) return false;
        if (placeTriangle(triangles, source, at, matrix, filled)) filled += TRIANGLE_FLOATS;
      }
    }
    while (node & 1) node >>= 1; // up, while it is a second child
    if (node === 0) break;
    node++;
  }
  obstacles.triangleFloats = filled;
  return true;
}

export function gatherRounds(obstacles: Obstacles, { shape, matrix, scale }: Solid): void {
  for (let i = 0; i < shape.rounds.length; i++) {
    const { base, height, radius, rounding } = shape.rounds[i];
    const round = (obstacles.rounds[obstacles.roundCount++] ??= {
      x: 0.5,
      y: 0.5,
      bottom: 0.5,
      top: 0.5,
      radius: 0.5,
      rounding: 0.5,
    });
    round.x = matrix[0] * base[0] + matrix[3] * base[1] + matrix[6] * base[2] + matrix[9];
    round.y = matrix[1] * base[0] + matrix[4] * base[1] + matrix[7] * base[2] + matrix[10];
    round.bottom = matrix[2] * base[0] + matrix[5] * base[1] + matrix[8] * base[2] + matrix[11];
    round.top = round.bottom + height * scale;
    round.radius = radius * scale;
    round.rounding = rounding * scale;
  }
}

/** Until they are cleared, all obstacles must be gathered in the same box. */
export function gatherSolid(obstacles: Obstacles, solid: Solid, box: Box): void {
  if (solid.shape.rounds.length > 0) return gatherRounds(obstacles, solid);
  localize(solid, box);
  if (gatherTriangles(obstacles, solid)) return;
  obstacles.dense.items[obstacles.dense.count++] = solid;
  Object.assign(obstacles.denseBox, box);
}

/** How far a point is in front of the plane of the triangle at `at`. */
export function heightOver(triangles: Float64Array, at: number, point: Point): number {
  return (
    (point.x - triangles[at]) * triangles[at + NORMAL] +
    (point.y - triangles[at + 1]) * triangles[at + NORMAL + 1] +
    (point.z - triangles[at + 2]) * triangles[at + NORMAL + 2]
  );
}

/** Whether a point lies straight in front of the triangle at `at`, or straight behind it. */
export function isOverFace(triangles: Float64Array, at: number, point: Point): boolean {
  const normalX = triangles[at + NORMAL];
  const normalY = triangles[at + NORMAL + 1];
  const normalZ = triangles[at + NORMAL + 2];
  for (let a = at + 6, b = at; b < at + 9; a = b, b += 3) {
    const edgeX = triangles[b] - triangles[a];
    const edgeY = triangles[b + 1] - triangles[a + 1];
    const edgeZ = triangles[b + 2] - triangles[a + 2];
    const inwards =
      (point.x - triangles[a]) * (normalY * edgeZ - normalZ * edgeY) +
      (point.y - triangles[a + 1]) * (normalZ * edgeX - normalX * edgeZ) +
      (point.z - triangles[a + 2]) * (normalX * edgeY - normalY * edgeX);
    if (inwards < -1e-9) return false; // so that rounding opens no crack between two triangles
  }
  return true;
}
