// Doubles, with portable arithmetic only. Each function returns a new value, so hot loops spell their sums out instead.
import { cosDegrees, headingOf, sinDegrees } from './portable.ts';
import type { Transform, Plane, Quat, Vec3 } from './shapes.ts';

export const NO_ROTATION: Readonly<Quat> = Object.freeze({ w: 1, x: 0, y: 0, z: 0 });

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (v: Vec3, factor: number): Vec3 => [v[0] * factor, v[1] * factor, v[2] * factor];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const magnitude = (v: Vec3): number => Math.sqrt(dot(v, v));

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** The zero vector stays zero. */
export function normalize(v: Vec3): Vec3 {
  return times(v, 1 / (magnitude(v) || 1));
}

/** Stored rotations are only roughly unit length. One that is zero or not finite becomes no rotation. */
export function normalizeRotation({ w, x, y, z }: Quat): Quat {
  const length = Math.sqrt(w * w + x * x + y * y + z * z);
  if (!(length > 0 && length < Infinity)) return { ...NO_ROTATION };
  return { w: w / length, x: x / length, y: y / length, z: z / length };
}

export function rotate({ w, x, y, z }: Quat, v: Vec3): Vec3 {
  const tx = 2 * (y * v[2] - z * v[1]);
  const ty = 2 * (z * v[0] - x * v[2]);
  const tz = 2 * (x * v[1] - y * v[0]);
  return [v[0] + tx * w + (y * tz - z * ty), v[1] + ty * w + (z * tx - x * tz), v[2] + tz * w + (x * ty - y * tx)];
}

/** The rotation that undoes one of unit length. */
export const inverseRotation = (turn: Quat): Quat => ({ ...turn, w: -turn.w });

/** The rotation that applies `inner` and then `outer`. */
export function combineRotations(outer: Quat, inner: Quat): Quat {
  return {
    w: outer.w * inner.w - outer.x * inner.x - outer.y * inner.y - outer.z * inner.z,
    x: outer.w * inner.x + outer.x * inner.w + outer.y * inner.z - outer.z * inner.y,
    y: outer.w * inner.y - outer.x * inner.z + outer.y * inner.w + outer.z * inner.x,
    z: outer.w * inner.z + outer.x * inner.y - outer.y * inner.x + outer.z * inner.w,
  };
}

/** The least rotation that turns one direction into another. Both have unit length. */
export function rotationBetween(from: Vec3, to: Vec3): Quat {
  const w = 1 + dot(from, to);
  // Between opposites, any axis across them serves.
  const [x, y, z] = w > 1e-9 ? cross(from, to) : cross(from, Math.abs(from[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]);
  return normalizeRotation({ w, x, y, z });
}

/** Models face north, and headings run clockwise. */
export function rotationOfHeading(heading: number): Quat {
  return { w: cosDegrees(heading / 2), x: 0, y: 0, z: 0 - sinDegrees(heading / 2) };
}

/** Of where it turns north to. */
export function headingOfRotation({ w, x, y, z }: Quat): number {
  return headingOf(2 * (x * y - w * z), 1 - 2 * (z * z + x * x));
}

export function applyTransform({ origin, rotation }: Transform, point: Vec3): Vec3 {
  return add(origin, rotate(rotation, point));
}

/** The plane of a convex polygon, facing the side from which its corners run counter-clockwise. */
export function planeOf(corners: readonly Vec3[]): Plane {
  let sum: Vec3 = [0, 0, 0];
  for (let i = 1; i + 1 < corners.length; i++) {
    sum = add(sum, cross(subtract(corners[i], corners[0]), subtract(corners[i + 1], corners[0])));
  }
  const normal = normalize(sum);
  return { normal, d: -dot(normal, corners[0]) };
}

export function distanceFromPlane({ normal, d }: Plane, x: number, y: number, z: number): number {
  return normal[0] * x + normal[1] * y + normal[2] * z + d;
}
