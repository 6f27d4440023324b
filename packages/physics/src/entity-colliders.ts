import { combineRotations, type Position, type Quat, rotationOfHeading, type Vec3 } from '@portalspace/world';
import type { Collider } from './colliders.ts';
import { boxOfRoot, type Round, type Shape, TRIANGLES_PER_LEAF } from './load/shape.ts';

export interface BoxSize {
  width: number;
  depth: number;
  height: number;
}

/** A shape that JSON can hold. */
export interface PlainShape {
  triangles: number[];
  tree: number[];
  rounds: Round[];
}

/** As coarse as a snapshot, so that a client, which has only snapshots, builds the very collider that the server has. */
const STEPS_PER_METER = 64;
const HEADING_STEPS = 256;
/** Stands for the infinite bounds of an empty node. */
const FAR = 1e30;
/** Each face's corners, counter-clockwise from outside. A corner's bits are east, north and up. */
const BOX_FACES = [
  [0, 2, 3, 1],
  [4, 5, 7, 6],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 4, 6, 2],
  [1, 3, 7, 5],
];

export function flattenShape({ triangles, tree, rounds }: Shape): PlainShape {
  return { triangles: [...triangles], tree: Array.from(tree, (at) => Math.max(-FAR, Math.min(FAR, at))), rounds };
}

export function reviveShape({ triangles, tree, rounds }: PlainShape): Shape {
  const nodes = Float32Array.from(tree);
  return { triangles: Float32Array.from(triangles), tree: nodes, box: boxOfRoot(nodes), rounds };
}

/** It stands on the origin. */
export function boxShape({ width, depth, height }: BoxSize): Shape {
  const corner = (i: number): Vec3 => [(i & 1 ? width : -width) / 2, (i & 2 ? depth : -depth) / 2, i & 4 ? height : 0];
  const triangles = BOX_FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].flatMap(corner));
  const nodes = 2 * (16 / TRIANGLES_PER_LEAF);
  const tree = Array.from({ length: nodes }, () => [...corner(0), ...corner(7)]).flat();
  return reviveShape({ triangles, tree, rounds: [] });
}

/** The collider of a solid entity. `rotation` is its orientation at heading 0. */
export function entityCollider(
  shape: Shape,
  { x, y, z, cell }: Position,
  heading: number,
  { rotation, scale }: { rotation: Quat; scale: number },
): Collider {
  const snap = (meters: number): number => Math.floor(meters * STEPS_PER_METER + 0.5) / STEPS_PER_METER;
  const turn = ((heading * (HEADING_STEPS / 360) + 0.5) & (HEADING_STEPS - 1)) * (360 / HEADING_STEPS);
  return {
    shape,
    position: { x: snap(x), y: snap(y), z: snap(z), cell },
    rotation: combineRotations(rotationOfHeading(turn), rotation),
    scale,
  };
}
