/** World metres: x east, y north, z up. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A point and its cell, which says what room holds it. In a world of dats a cell is 0xXXYYCCCC; elsewhere it is opaque. */
export interface Position extends Point {
  readonly cell: number;
}

/** A unit quaternion. */
export interface Rotation {
  readonly w: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** Somewhere to be. Every `Position` is one. */
export interface Place {
  readonly x: number;
  readonly y: number;
  /** Without it, on the ground. */
  readonly z?: number;
  /** Needed for a dungeon. Otherwise the coordinates decide. */
  readonly cell?: number;
  /** Compass degrees. */
  readonly heading?: number;
}

/** A place, or one as people write it: `town`, `0xA9B40019 [84 7.1 94]`, `42.1N, 33.6E` or `x,y[,z]`. */
export type Where = Place | string;

/** How a move ended. It is `interrupted` by another move, by `stop`, by removal, or by a handler that cancels it. */
export type Outcome = 'arrived' | 'unreachable' | 'interrupted';

/** Metres between two points, in a straight line. */
export function distance(a: Point, b: Point): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  return Math.sqrt(x * x + y * y + z * z);
}
