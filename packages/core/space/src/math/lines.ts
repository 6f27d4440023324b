// Lines through points. Lengths are measured on the map, without the heights.
import type { Bounds, Point } from '../coordinates.ts';
import { clamp, lerp } from './portable.ts';

export type Line = readonly Point[];
export type Spot = Pick<Point, 'x' | 'y'>;

export const metersBetween = (a: Spot, b: Spot): number =>
  Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));

export const pointBetween = (a: Point, b: Point, t: number): Point => ({
  x: lerp(a.x, b.x, t),
  y: lerp(a.y, b.y, t),
  z: lerp(a.z, b.z, t),
});

export const boundsAround = ({ x, y }: Spot, meters: number): Bounds => ({
  minX: x - meters,
  minY: y - meters,
  maxX: x + meters,
  maxY: y + meters,
});

export function lengthOfLine(line: Line): number {
  let meters = 0;
  for (let at = 1; at < line.length; at++) meters += metersBetween(line[at - 1], line[at]);
  return meters;
}

/** A point this near to the end of a part is left out of it. */
const SLIVER_METERS = 0.01;

/** The part between two distances from its start. It has at least two points. */
export function partOfLine(line: Line, fromMeters: number, toMeters: number): Point[] {
  const part: Point[] = [];
  let start = 0;
  for (let at = 1; at < line.length; at++) {
    const [a, b] = [line[at - 1], line[at]];
    const length = metersBetween(a, b);
    const [end, isLast] = [start + length, at === line.length - 1];
    const pointAt = (meters: number): Point => pointBetween(a, b, clamp((meters - start) / length || 0, 0, 1));
    if (part.length === 0 && (fromMeters < end - SLIVER_METERS || isLast)) part.push(pointAt(fromMeters));
    if (part.length > 0 && (toMeters <= end + SLIVER_METERS || isLast)) return [...part, pointAt(toMeters)];
    if (part.length > 0) part.push(b);
    start = end;
  }
  return part;
}

/** The unit direction at one of its points. */
export function directionOfLine(line: Line, at: number): Spot {
  const [before, after] = [line[Math.max(0, at - 1)], line[Math.min(line.length - 1, at + 1)]];
  const length = metersBetween(before, after) || 1;
  return { x: (after.x - before.x) / length, y: (after.y - before.y) / length };
}

/** The line so many metres to its right. */
export const besideLine = (line: Line, meters: number): Point[] =>
  line.map(({ x, y, z }, at) => {
    const along = directionOfLine(line, at);
    return { x: x + meters * along.y, y: y - meters * along.x, z };
  });

/** How far from `a` to `b` the nearest point to x and y is, from 0 to 1. */
export function shareAlong(a: Spot, b: Spot, x: number, y: number): number {
  const east = b.x - a.x;
  const north = b.y - a.y;
  return clamp(((x - a.x) * east + (y - a.y) * north) / (east * east + north * north || 1), 0, 1);
}

/** Its nearest point to a spot, how far that is from the spot, and how far along the line. */
export function nearestOnLine(line: Line, spot: Spot): { point: Point; meters: number; along: number } {
  let nearest = { point: line[0], meters: Infinity, along: 0 };
  let start = 0;
  for (let at = 1; at < line.length; at++) {
    const share = shareAlong(line[at - 1], line[at], spot.x, spot.y);
    const point = pointBetween(line[at - 1], line[at], share);
    const meters = metersBetween(point, spot);
    const length = metersBetween(line[at - 1], line[at]);
    if (meters < nearest.meters) nearest = { point, meters, along: start + share * length };
    start += length;
  }
  return nearest;
}

/** The same line, with its points evenly spaced and at most `stepMeters` apart. */
export function evenLine(line: Line, stepMeters: number): Point[] {
  const length = lengthOfLine(line);
  const steps = Math.max(1, Math.ceil(length / stepMeters));
  const even = [line[0]];
  let start = 0;
  for (let at = 1; at < line.length; at++) {
    const meters = metersBetween(line[at - 1], line[at]);
    while (even.length < steps && (even.length * length) / steps <= start + meters)
      even.push(pointBetween(line[at - 1], line[at], ((even.length * length) / steps - start) / meters));
    start += meters;
  }
  return [...even, line.at(-1)!];
}

/** Looking no further ahead keeps the cost in proportion to a line's length. */
const SKIPPED_MAX = 32;

/** Without the points that lie within `meters` of a straight line between those that are kept. */
export function simplifyLine<At extends Spot>(line: readonly At[], meters: number): At[] {
  function isStraight(from: number, to: number): boolean {
    const [a, b] = [line[from], line[to]];
    for (let at = from + 1; at < to; at++) {
      const share = shareAlong(a, b, line[at].x, line[at].y);
      if (metersBetween(line[at], { x: lerp(a.x, b.x, share), y: lerp(a.y, b.y, share) }) > meters) return false;
    }
    return true;
  }
  const kept = line.slice(0, 1);
  for (let from = 0, at = 1; at < line.length; at++) {
    if (at < line.length - 1 && at - from <= SKIPPED_MAX && isStraight(from, at + 1)) continue;
    kept.push(line[at]);
    from = at;
  }
  return kept;
}

/** It leaves `start` and comes to `end` in the two unit directions. */
function bezierBetween(start: Point, out: Spot, end: Point, into: Spot, steps: number): Point[] {
  const reach = 0.39 * metersBetween(start, end); // which makes a right angle a quarter of a circle
  const rise = (end.z - start.z) / 3;
  const first = { x: start.x + reach * out.x, y: start.y + reach * out.y, z: start.z + rise };
  const second = { x: end.x - reach * into.x, y: end.y - reach * into.y, z: end.z - rise };
  return Array.from({ length: steps + 1 }, (_, step) => {
    const t = step / steps;
    const middle = pointBetween(first, second, t);
    const near = pointBetween(pointBetween(start, first, t), middle, t);
    return pointBetween(near, pointBetween(middle, pointBetween(second, end, t), t), t);
  });
}

const TURN_STEPS = 8;

/** A smooth turn from the end of one line into the start of another, with both of those points. */
export const turnBetweenLines = (before: Line, after: Line): Point[] =>
  bezierBetween(
    before.at(-1)!,
    directionOfLine(before, before.length - 1),
    after[0],
    directionOfLine(after, 0),
    TURN_STEPS,
  );

/** A smooth curve through some spots, at z 0, with its points evenly spaced. */
export function splineThrough(spots: readonly Spot[], stepMeters: number): Point[] {
  const knots = spots.map(({ x, y }) => ({ x, y, z: 0 }));
  const curve = knots.slice(1).flatMap((end, at) => {
    const [start, out, into] = [knots[at], directionOfLine(knots, at), directionOfLine(knots, at + 1)];
    return bezierBetween(start, out, end, into, 1 + Math.floor(metersBetween(start, end) / 2));
  });
  return evenLine(curve, stepMeters);
}
