import { HEADING_STEPS, POSITION_STEPS_PER_METER, roundOrientation } from '@portalspace/protocol';
import { combineRotations, type Position, type Quat, rotationOfHeading, type Vec3 } from '@portalspace/space';
import type { Collider, SolidUses } from './colliders.ts';
import { boxOfRoot, type Shape, treeAround, TRIANGLES_PER_LEAF } from './load/shape.ts';

export interface BoxSize {
  width: number;
  depth: number;
  height: number;
}

/** Each face's corners, counter-clockwise from outside. A corner's bits are east, north and up. */
const BOX_FACES = [
  [0, 2, 3, 1],
  [4, 5, 7, 6],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 4, 6, 2],
  [1, 3, 7, 5],
];

/** It stands on the origin. */
export function boxShape({ width, depth, height }: BoxSize): Shape {
  const corner = (i: number): Vec3 => [(i & 1 ? width : -width) / 2, (i & 2 ? depth : -depth) / 2, i & 4 ? height : 0];
  const triangles = Float32Array.from(BOX_FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].flatMap(corner)));
  const tree = treeAround(triangles, 3 * TRIANGLES_PER_LEAF, 16 / TRIANGLES_PER_LEAF);
  return { triangles, tree, box: boxOfRoot(tree), rounds: [] };
}

const roundMeters = (meters: number): number =>
  Math.floor(meters * POSITION_STEPS_PER_METER + 0.5) / POSITION_STEPS_PER_METER;
const roundHeading = (heading: number): number =>
  ((heading * (HEADING_STEPS / 360) + 0.5) & (HEADING_STEPS - 1)) * (360 / HEADING_STEPS);

/**
 * The collider of a solid entity. `facing` is its heading, or its orientation if it is tilted, and turns the model's own
 * `rotation`. It is as coarse as a snapshot, so that a client builds the very collider that the server has.
 */
export function entityCollider(
  shape: Shape,
  { x, y, z, cell }: Position,
  facing: number | Quat,
  { rotation, scale, look }: { rotation: Quat; scale: number; look?: SolidUses },
): Collider {
  const turn = typeof facing === 'number' ? rotationOfHeading(roundHeading(facing)) : roundOrientation(facing);
  return {
    shape,
    position: { x: roundMeters(x), y: roundMeters(y), z: roundMeters(z), cell },
    rotation: combineRotations(turn, rotation),
    scale,
    facing: turn,
    uses: look,
  };
}
