// A road, cut across into the short pieces from which its surface and its bridges are made.
import {
  type Bounds,
  directionOfLine,
  isWithin,
  lengthOfLine,
  type Line,
  metersBetween,
  partOfLine,
  type Point,
  type Spot,
  type Vec3,
} from '@portalspace/space';
import type { Laid } from './laid.ts';

/** A line across a road. */
export interface Rib {
  point: Point;
  direction: Spot;
  /** Metres from the road's start. */
  along: number;
}

export interface Piece {
  ribs: [Rib, Rib];
  /** Which of the road's stretches it lies on. */
  index: number;
}

/** Those of a part of the road whose middles are within the bounds. */
export function piecesOf({ road: { points } }: Laid, bounds: Bounds, fromMeters: number, toMeters: number): Piece[] {
  const step = lengthOfLine(points) / (points.length - 1);
  const part: Line = partOfLine(points, fromMeters, toMeters);
  const pieces: Piece[] = [];
  let along = fromMeters;
  for (let at = 1; at < part.length; at++) {
    const [a, b] = [part[at - 1], part[at]];
    const end = along + metersBetween(a, b);
    if (isWithin(bounds, (a.x + b.x) / 2, (a.y + b.y) / 2)) {
      const first = { point: a, direction: directionOfLine(part, at - 1), along };
      const second = { point: b, direction: directionOfLine(part, at), along: end };
      pieces.push({ ribs: [first, second], index: Math.floor((along + end) / 2 / step) });
    }
    along = end;
  }
  return pieces;
}

/** So many metres to the right of the road's middle and above its surface, from the south-west corner of the bounds. */
export const onRib = ({ minX, minY }: Bounds, { point, direction }: Rib, right: number, up: number): Vec3 => [
  point.x - minX + right * direction.y,
  point.y - minY - right * direction.x,
  point.z + up,
];

/** Metres to the right, and up. */
export type Offset = [right: number, up: number];

/** The band that a line of the road's cross-section sweeps. It faces up if the line runs from left to right. */
export const bandOf = (bounds: Bounds, { ribs: [first, second] }: Piece, from: Offset, to: Offset): Vec3[] => [
  onRib(bounds, first, ...from),
  onRib(bounds, first, ...to),
  onRib(bounds, second, ...to),
  onRib(bounds, second, ...from),
];
