import { add, applyTransform, type Placement, rotate, times, type Vec3 } from '@portalspace/space';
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
