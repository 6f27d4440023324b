import { cross, type Pacer, type Round, type Vec3 } from '@portalspace/space';
import { type Box, boxAround } from '../box.ts';

/** What a model or a room collides with, in its own space. Plain data, shared by all that stand for the same model. */
export interface Shape {
  /** Three corners each. A triangle blocks only from its front, where they run counter-clockwise. */
  triangles: Float32Array;
  /**
   * The boxes of a complete binary tree, each as its least and then its greatest corner. Node 1 is the root and node
   * `i` has children `2i` and `2i + 1`. The second half are the leaves, which hold the triangles in order.
   */
  tree: Float32Array;
  /** Around the triangles. */
  box: Box;
  rounds: Round[];
}

export const TRIANGLES_PER_LEAF = 4;
/** The pacer's units for looking at one triangle once. */
const GLANCE_WORK = 0.02;
const NO_BOX = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];

export function boxOfRoot(tree: Float32Array): Box {
  const [minX, minY, minZ, maxX, maxY, maxZ] = tree.subarray(6, 12);
  return Object.assign(boxAround(), { minX, minY, minZ, maxX, maxY, maxZ });
}

/** A tree whose every box holds some points: `points` has `perLeaf` of them for each leaf in turn. */
export function treeAround(points: Float32Array, perLeaf: number, leaves: number): Float32Array {
  const tree = new Float32Array(2 * leaves * 6);
  for (let node = 2 * leaves - 1; node >= 0; node--) tree.set(NO_BOX, 6 * node);
  const include = (node: number, source: Float32Array, least: number, greatest: number): void => {
    for (let axis = 0; axis < 3; axis++) {
      tree[6 * node + axis] = Math.min(tree[6 * node + axis], source[least + axis]);
      tree[6 * node + 3 + axis] = Math.max(tree[6 * node + 3 + axis], source[greatest + axis]);
    }
  };
  for (let at = 0; at < points.length; at += 3) include(leaves + Math.floor(at / (3 * perLeaf)), points, at, at);
  for (let node = 2 * leaves - 1; node > 1; node--) include(node >> 1, tree, 6 * node, 6 * node + 3);
  return tree;
}

/** The axis along which some triangles' middles are spread furthest. */
function widestAxis(order: Uint32Array, middles: Float32Array[]): Float32Array {
  const spreads = middles.map((along) => {
    let [least, greatest] = [Infinity, -Infinity];
    for (let i = 0; i < order.length; i++) {
      least = Math.min(least, along[order[i]]);
      greatest = Math.max(greatest, along[order[i]]);
    }
    return greatest - least;
  });
  return middles[spreads.indexOf(Math.max(...spreads))];
}

/** Hoare's selection: moves the `count` triangles with the least keys to the front. */
function selectLeast(order: Uint32Array, keys: Float32Array, count: number): void {
  for (let first = 0, last = order.length - 1; first < last;) {
    const pivot = keys[order[count]];
    let [low, high] = [first, last];
    while (low <= high) {
      while (keys[order[low]] < pivot) low++;
      while (keys[order[high]] > pivot) high--;
      if (low > high) break;
      const moved = order[low];
      order[low++] = order[high];
      order[high--] = moved;
    }
    if (high < count) first = low;
    if (count < low) last = high;
  }
}

/** `corners` has three points for each triangle. */
export async function buildShape(corners: Float32Array, rounds: Round[], pace: Pacer): Promise<Shape> {
  const order = new Uint32Array(corners.length / 9).map((_, index) => index);
  const middles = [0, 1, 2].map((axis) =>
    new Float32Array(order.length).map(
      (_, i) => corners[9 * i + axis] + corners[9 * i + 3 + axis] + corners[9 * i + 6 + axis],
    ),
  );
  let leaves = 1;
  while (leaves * TRIANGLES_PER_LEAF < order.length) leaves *= 2;
  // Each node's triangles are split across their widest spread, which keeps neighbours together at any density.
  for (let span = leaves * TRIANGLES_PER_LEAF; span > TRIANGLES_PER_LEAF; span /= 2) {
    for (let first = 0; first + span / 2 < order.length; first += span) {
      const node = order.subarray(first, first + span);
      selectLeast(node, widestAxis(node, middles), span / 2);
      const pause = pace(node.length * GLANCE_WORK + 0.5);
      if (pause) await pause;
    }
  }
  const triangles = new Float32Array(corners.length);
  for (let at = 0; at < triangles.length; at++) triangles[at] = corners[9 * order[(at / 9) | 0] + (at % 9)];
  await pace(order.length * GLANCE_WORK);
  const tree = treeAround(triangles, 3 * TRIANGLES_PER_LEAF, leaves);
  return { triangles, tree, box: boxOfRoot(tree), rounds };
}

/** The normal of the triangle at `at`, as long as twice its area. */
export function crossAt(corners: Float32Array, at: number): Vec3 {
  const edge = (to: number): Vec3 => [
    corners[to] - corners[at],
    corners[to + 1] - corners[at + 1],
    corners[to + 2] - corners[at + 2],
  ];
  return cross(edge(at + 3), edge(at + 6));
}
