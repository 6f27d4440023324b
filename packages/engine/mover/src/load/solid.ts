import { add, applyTransform, type Placement, type Point, rotate, times, type Vec3 } from '@portalspace/space';
import { type Box, boxAround } from '../box.ts';
import type { Shape } from './shape.ts';

export type SolidTransform = Pick<Placement, 'origin' | 'rotation' | 'scale'>;

/** A shape standing in the world. */
export interface Solid {
  shape: Shape;
  /** The shape's x, y and z axes in the world, scaled, and then its origin. */
  matrix: number[];
  scale: number;
  box: Box;
}

/** The eight corners of a box that is turned, scaled and moved into the world. */
export function posedCorners(box: Box, pose: SolidTransform): Vec3[] {
  if (box.minX > box.maxX) return [];
  return Array.from({ length: 8 }, (_, i) => {
    const corner: Vec3 = [i & 1 ? box.maxX : box.minX, i & 2 ? box.maxY : box.minY, i & 4 ? box.maxZ : box.minZ];
    return applyTransform(pose, times(corner, pose.scale));
  });
}

/** Makes `out` a point of the world as the solid's own space has it. The two may be one object. */
export function intoSolid(out: Point, { matrix, scale }: Solid, point: Point): void {
  const x = (point.x - matrix[9]) / (scale * scale);
  const y = (point.y - matrix[10]) / (scale * scale);
  const z = (point.z - matrix[11]) / (scale * scale);
  out.x = matrix[0] * x + matrix[1] * y + matrix[2] * z + 0; // adding 0 turns −0 into 0
  out.y = matrix[3] * x + matrix[4] * y + matrix[5] * z + 0;
  out.z = matrix[6] * x + matrix[7] * y + matrix[8] * z + 0;
}

/** The reverse of `intoSolid`. */
export function fromSolid(out: Point, { matrix }: Solid, { x, y, z }: Point): void {
  out.x = matrix[0] * x + matrix[3] * y + matrix[6] * z + matrix[9];
  out.y = matrix[1] * x + matrix[4] * y + matrix[7] * z + matrix[10];
  out.z = matrix[2] * x + matrix[5] * y + matrix[8] * z + matrix[11];
}

/** How far a box that a matrix places reaches along an axis of the world. `side` is 1, or −1 for the other way. */
function endOf(box: Box, matrix: number[], axis: number, side: number): number {
  const x = matrix[axis] * (side * matrix[axis] > 0 ? box.maxX : box.minX);
  const y = matrix[3 + axis] * (side * matrix[3 + axis] > 0 ? box.maxY : box.minY);
  const z = matrix[6 + axis] * (side * matrix[6 + axis] > 0 ? box.maxZ : box.minZ);
  return matrix[9 + axis] + (x + y + z);
}

const placeBox = (box: Box, matrix: number[]): Box => ({
  minX: endOf(box, matrix, 0, -1),
  minY: endOf(box, matrix, 1, -1),
  minZ: endOf(box, matrix, 2, -1),
  maxX: endOf(box, matrix, 0, 1),
  maxY: endOf(box, matrix, 1, 1),
  maxZ: endOf(box, matrix, 2, 1),
});

/** Nothing, if the pose is impossible. */
export function placeShape(shape: Shape, pose: SolidTransform): Solid | undefined {
  const { origin, rotation, scale } = pose;
  const x = rotate(rotation, [scale, 0, 0]);
  const y = rotate(rotation, [0, scale, 0]);
  const z = rotate(rotation, [0, 0, scale]);
  const matrix = [x[0], x[1], x[2], y[0], y[1], y[2], z[0], z[1], z[2], origin[0], origin[1], origin[2]];
  if (!(scale > 0) || !matrix.every(Number.isFinite)) return undefined;
  const box = shape.box.minX > shape.box.maxX ? boxAround() : placeBox(shape.box, matrix);
  for (const { base, height, radius, rounding } of shape.rounds) {
    const at = applyTransform(pose, times(base, scale));
    const reach = radius + rounding;
    const lowest = add(at, times([-reach, -reach, -rounding], scale));
    boxAround([lowest, add(at, times([reach, reach, height + rounding], scale))], box);
  }
  return { shape, matrix, scale, box };
}
