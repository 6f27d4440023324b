import { cross, dot, times, type Vec3 } from '@portalspace/space';

/** Where a node's own x, y and z axes point in the world, and where its origin is. */
export type Frame = [x: Vec3, y: Vec3, z: Vec3, origin: Vec3];

/** glTF's (x, y, z) is at (x, −z, y). */
export const frameOf = (matrix: number[], scale: number): Frame =>
  [0, 4, 8, 12].map((at) => times([matrix[at], 0 - matrix[at + 2], matrix[at + 1]], scale)) as Frame;

export const isMirrored = ([x, y, z]: Frame): boolean => dot(cross(x, y), z) < 0;

/** The frame that turns normals, which it leaves of any length. */
export function normalFrameOf(frame: Frame): Frame {
  const [x, y, z] = frame;
  const sign = isMirrored(frame) ? -1 : 1;
  return [times(cross(y, z), sign), times(cross(z, x), sign), times(cross(x, y), sign), [0, 0, 0]];
}

/** Takes the point at `from` in `points` through a frame, and writes it at `to` in `out`. */
export function carry(
  [x, y, z, origin]: Frame,
  points: Float32Array,
  from: number,
  out: Float64Array,
  to: number,
): void {
  for (let axis = 0; axis < 3; axis++)
    out[to + axis] = x[axis] * points[from] + y[axis] * points[from + 1] + z[axis] * points[from + 2] + origin[axis];
}
