// How near a body is to a point, for people, who are not in Jolt. A hull counts as the box around it.
import {
  add,
  clamp,
  cross,
  inverseRotation,
  magnitude,
  type Point,
  rotate,
  subtract,
  times,
  type Vec3,
} from '@portalspace/space';
import type { RigidBody } from './body.ts';

export const vectorOf = ({ x, y, z }: Point): Vec3 => [x, y, z];
export const pointOf = ([x, y, z]: Vec3): Point => ({ x, y, z });

/** The part of a body that is nearest to a point, or that point if it is inside. Both are measured from its centre. */
export function nearestTo({ spec: { shape }, rotation }: RigidBody, offset: Vec3): Vec3 {
  const { type, half } = shape;
  const own = rotate(inverseRotation(rotation), offset);
  if (type === 'box' || type === 'hull')
    return rotate(rotation, own.map((meters, axis) => clamp(meters, -half[axis], half[axis])) as Vec3);
  const core: Vec3 = [0, 0, clamp(own[2], half[0] - half[2], half[2] - half[0])];
  const out = subtract(own, core);
  return rotate(rotation, add(core, times(out, Math.min(1, half[0] / magnitude(out)))));
}

/** Of the part that is at `offset` from its centre. */
export const velocityAt = (velocity: Point, spin: Point, offset: Vec3): Vec3 =>
  add(vectorOf(velocity), cross(vectorOf(spin), offset));
