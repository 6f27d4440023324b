import { type Vec3 } from '@portalspace/world';
import { type Box, boxAround } from '../box.ts';
import type { Pacer } from './pacer.ts';

/** An upright cylinder, grown on every side by `rounding`. A sphere is all rounding, and a cylinder has none. */
export interface Round {
  base: Vec3;
  height: number;
  radius: number;
  rounding: number;
}

/** What a model or a room collides with, in its own space. Plain data, shared by all that stand for the same record. */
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

export type Triangle = [Vec3, Vec3, Vec3];

export const TRIANGLES_PER_LEAF = 4;
const ORDER_BITS_PER_AXIS = 8;
const INDEX_SPAN = 0x1000000;

/** Where a triangle comes along a Z-order curve through the box, which keeps neighbours together. */
function orderOf([a, b, c]: Triangle, box: Box): number {
  const side = Math.max(box.maxX - box.minX, box.maxY - box.minY, box.maxZ - box.minZ);
  const steps = [box.minX, box.minY, box.minZ].map(
    (least, axis) => (((a[axis] + b[axis] + c[axis]) / 3 - least) / side) * ((1 << ORDER_BITS_PER_AXIS) - 1),
  );
  let order = 0;
  for (let bit = ORDER_BITS_PER_AXIS - 1; bit >= 0; bit--) {
    for (const step of steps) order = 2 * order + ((step >> bit) & 1);
  }
  return order;
}

/** Grows a leaf, and every node above it, to hold a point. */
function include(tree: Float32Array, leaf: number, point: Vec3): void {
  for (let axis = 0; axis < 3; axis++) {
    const value = point[axis];
    for (let node = leaf; node > 0 && value < tree[6 * node + axis]; node >>= 1) tree[6 * node + axis] = value;
    for (let node = leaf; node > 0 && value > tree[6 * node + 3 + axis]; node >>= 1) tree[6 * node + 3 + axis] = value;
  }
}

function emptyTree(leaves: number): Float32Array {
  const tree = new Float32Array(2 * leaves * 6);
  for (let at = 0; at < tree.length; at++) tree[at] = at % 6 < 3 ? Infinity : -Infinity;
  return tree;
}

export function boxOfRoot(tree: Float32Array): Box {
  const [minX, minY, minZ, maxX, maxY, maxZ] = tree.subarray(6, 12);
  return Object.assign(boxAround(), { minX, minY, minZ, maxX, maxY, maxZ });
}

export async function buildShape(faces: Triangle[], rounds: Round[], pace: Pacer): Promise<Shape> {
  const whole = emptyTree(1);
  for (const face of faces) {
    for (const corner of face) include(whole, 1, corner);
    await pace(0.25);
  }
  const box = boxOfRoot(whole);

  const keys = new Float64Array(faces.length);
  for (const [index, face] of faces.entries()) {
    keys[index] = orderOf(face, box) * INDEX_SPAN + index;
    await pace(0.5);
  }
  keys.sort();

  let leaves = 1;
  while (leaves * TRIANGLES_PER_LEAF < faces.length) leaves *= 2;
  const tree = emptyTree(leaves);
  const triangles = new Float32Array(9 * faces.length);
  for (const [slot, key] of keys.entries()) {
    faces[key % INDEX_SPAN].forEach((corner, index) => {
      triangles.set(corner, 9 * slot + 3 * index);
      include(tree, leaves + Math.floor(slot / TRIANGLES_PER_LEAF), corner);
    });
    await pace(0.5);
  }
  return { triangles, tree, box, rounds };
}
