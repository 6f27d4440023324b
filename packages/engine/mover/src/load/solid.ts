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

/** Nothing, if the pose is impossible. */
export function placeShape(shape: Shape, pose: SolidTransform): Solid | undefined {
  const { origin, rotation, scale } = pose;
  const matrix = [
    ...rotate(rotation, [scale, 0, 0]),
    ...rotate(rotation, [0, scale, 0]),
    ...rotate(rotation, [0, 0, scale]),
    ...origin,
  ];
  if (!(scale > 0) || !matrix.every(Number.isFinite)) return undefined;
  const extremes = posedCorners(shape.box, pose);
  for (const { base, height, radius, rounding } of shape.rounds) {
    const at = applyTransform(pose, times(base, scale));
    const reach = radius + rounding;
    extremes.push(
      add(at, times([-reach, -reach, -rounding], scale)),
      add(at, times([reach, reach, height + rounding], scale)),
    );
  }
  return { shape, matrix, scale, box: boxAround(extremes) };
}
