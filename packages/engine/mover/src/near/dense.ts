// Branch and bound over the trees of dense solids, so that a question costs about the same at any density.
import { normalize } from '@portalspace/space';
import { type Box, boxAround, overlaps } from '../box.ts';
import { crossAt, type Shape, treeAround, TRIANGLES_PER_LEAF } from '../load/shape.ts';
import type { Solid } from '../load/solid.ts';
import { type Obstacles, placeTriangle, SPARE, TRIANGLE_FLOATS } from './obstacles.ts';

/** `Context` is where a search keeps the best that it has found. */
export interface Search<Context> {
  /** At most how much anything in a box could improve on the best so far. At 0 or less the box is passed over. */
  gain(context: Context, box: Box): number;
  /** Is given the triangle's place in `triangles`. */
  visit(context: Context, at: number): void;
  /** Triangles whose normals point up by less than this may be passed over. */
  normalZMin?: number;
}

const nodeBox = boxAround();
/** For each shape, a second tree whose boxes hold its triangles' unit normals. */
const normalTrees = new WeakMap<Shape, Float32Array>();

function normalTreeOf(shape: Shape): Float32Array {
  let tree = normalTrees.get(shape);
  if (tree) return tree;
  const normals = new Float32Array(shape.triangles.length / 3);
  for (let at = 0; at < normals.length; at += 3) normals.set(normalize(crossAt(shape.triangles, 3 * at)), at);
  tree = treeAround(normals, TRIANGLES_PER_LEAF, shape.tree.length / 12);
  normalTrees.set(shape, tree);
  return tree;
}

/** How far a node's box reaches along an axis of the world, from the solid's origin. `side` is 1, or −1 for the other way. */
function reachAlong(tree: Float32Array, node: number, matrix: number[], axis: number, side: number): number {
  let reach = 0;
  for (let own = 0; own < 3; own++) {
    const share = side * matrix[3 * own + axis];
    reach += share * tree[6 * node + own + (share > 0 ? 3 : 0)];
  }
  return reach;
}

function gainOf<Context>(
  obstacles: Obstacles,
  { shape, matrix, scale }: Solid,
  node: number,
  search: Search<Context>,
  context: Context,
): number {
  const { tree } = shape;
  if (tree[6 * node] > tree[6 * node + 3]) return 0;
  nodeBox.minX = matrix[9] - reachAlong(tree, node, matrix, 0, -1);
  nodeBox.minY = matrix[10] - reachAlong(tree, node, matrix, 1, -1);
  nodeBox.minZ = matrix[11] - reachAlong(tree, node, matrix, 2, -1);
  nodeBox.maxX = matrix[9] + reachAlong(tree, node, matrix, 0, 1);
  nodeBox.maxY = matrix[10] + reachAlong(tree, node, matrix, 1, 1);
  nodeBox.maxZ = matrix[11] + reachAlong(tree, node, matrix, 2, 1);
  if (!overlaps(nodeBox, obstacles.denseBox)) return 0;
  const { normalZMin } = search;
  if (normalZMin !== undefined && reachAlong(normalTreeOf(shape), node, matrix, 2, 1) < normalZMin * scale) return 0;
  return search.gain(context, nodeBox);
}

function searchNode<Context>(
  obstacles: Obstacles,
  solid: Solid,
  node: number,
  search: Search<Context>,
  context: Context,
): void {
  const { triangles } = obstacles;
  const { tree, triangles: source } = solid.shape;
  const leaves = (tree.length / 12) | 0;
  if (node >= leaves) {
    const first = (node - leaves) * TRIANGLES_PER_LEAF * 9;
    const end = Math.min(source.length, first + TRIANGLES_PER_LEAF * 9);
    for (let at = first; at < end; at += 9)
      if (placeTriangle(triangles, source, at, solid.matrix, SPARE)) search.visit(context, SPARE);
    return;
  }
  const left = gainOf(obstacles, solid, 2 * node, search, context);
  const right = gainOf(obstacles, solid, 2 * node + 1, search, context);
  if (!(left > 0 || right > 0)) return;
  const better = left >= right ? 2 * node : 2 * node + 1;
  searchNode(obstacles, solid, better, search, context);
  if (left > 0 && right > 0 && gainOf(obstacles, solid, better ^ 1, search, context) > 0)
    searchNode(obstacles, solid, better ^ 1, search, context);
}

/** Visits those triangles of the `dense` solids that could matter, the most promising first. */
export function searchDense<Context>(obstacles: Obstacles, search: Search<Context>, context: Context): void {
  for (let i = 0; i < obstacles.dense.count; i++) searchNode(obstacles, obstacles.dense.items[i], 1, search, context);
}

/** Visits every triangle in the box of interest, gathered or dense. */
export function visitTriangles(
  obstacles: Obstacles,
  visit: (at: number) => void,
  gain: (box: Box) => number = () => 1,
): void {
  for (let at = 0; at < obstacles.triangleFloats; at += TRIANGLE_FLOATS) visit(at);
  searchDense(obstacles, { gain: (_, box) => gain(box), visit: (_, at) => visit(at) }, undefined);
}
