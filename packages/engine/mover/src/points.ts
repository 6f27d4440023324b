import { lerp, type Point } from '@portalspace/space';

/**
 * V8 boxes a double that is passed to a function it has not inlined, or read from objects of many different shapes. The
 * mover therefore hands its numbers around in reused points of this one class. Each is filled before it is read, so no
 * call sees what an earlier one left.
 */
class Vector {
  x = 0.5; // fractions, so V8 stores doubles from the start
  y = 0.5;
  z = 0.5;
}

export const createPoint = (): Point => new Vector();

export function pointAt(x: number, y: number, z: number): Point {
  const point = new Vector();
  point.x = x;
  point.y = y;
  point.z = z;
  return point;
}

export const NO_MOVE: Readonly<Point> = pointAt(0, 0, 0);

/** Makes `out` the point that lies `height` above another. */
export function raise(out: Point, from: Point, height: number): Point {
  out.x = from.x;
  out.y = from.y;
  out.z = from.z + height;
  return out;
}

export function between(from: Point, to: Point, fraction: number): Point {
  if (fraction === 1) return pointAt(to.x, to.y, to.z);
  return pointAt(lerp(from.x, to.x, fraction), lerp(from.y, to.y, fraction), lerp(from.z, to.z, fraction));
}

export const isFinitePoint = ({ x, y, z }: Point): boolean => Number.isFinite(x + y + z);
