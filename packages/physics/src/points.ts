import type { Point } from '@portalspace/world';

// V8 boxes a double that is passed to a function it has not inlined. The mover therefore hands its numbers around in
// points that it reuses. Each is filled before it is read, so no call sees what an earlier one left.

export function createPoint(): Point {
  return { x: 0.5, y: 0.5, z: 0.5 }; // fractions, so V8 stores doubles from the start
}

/** Makes `out` the point that lies `height` above another. */
export function raise(out: Point, from: Point, height: number): Point {
  out.x = from.x;
  out.y = from.y;
  out.z = from.z + height;
  return out;
}

export function between(from: Point, to: Point, fraction: number): Point {
  if (fraction === 1) return { x: to.x, y: to.y, z: to.z };
  return {
    x: from.x + (to.x - from.x) * fraction,
    y: from.y + (to.y - from.y) * fraction,
    z: from.z + (to.z - from.z) * fraction,
  };
}

export const isFinitePoint = ({ x, y, z }: Point): boolean => Number.isFinite(x + y + z);
