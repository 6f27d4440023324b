// Shares a pose among clips that lie at points of a line or a plane, by gradient bands: going from one clip towards
// another, its weight falls from 1 to 0, and the least that any other leaves it is what it keeps.
import { turnBetween } from '@portalspace/space';

export interface BlendPoint {
  x: number;
  y: number;
  /** Its share of the blend. */
  share: number;
}

/** A turn of a radian counts for twice as much as a change of speed by the mean of the two speeds. */
const PER_DEGREE = (2 * Math.PI) / 180;

function alongPlane(from: BlendPoint, to: BlendPoint, x: number, y: number): number {
  const across = to.x - from.x;
  const up = to.y - from.y;
  return ((x - from.x) * across + (y - from.y) * up) / (across * across + up * up) || 0;
}

/** x is a magnitude, and y an angle in degrees. What has no magnitude has no angle. */
function alongCircle(from: BlendPoint, to: BlendPoint, x: number, y: number): number {
  const mean = (from.x + to.x) / 2;
  const outwards = (to.x - from.x) / mean;
  const turned = turnBetween(from.y, y);
  let turn = from.x === 0 || to.x === 0 ? 0 : turnBetween(from.y, to.y);
  // Either way leads to the opposite side.
  if (Math.abs(turn) === 180) turn = turned < 0 ? -180 : 180;
  const round = turn * PER_DEGREE;
  return (((x - from.x) / mean) * outwards + turned * PER_DEGREE * round) / (outwards * outwards + round * round) || 0;
}

/** Sets each point's `share`. They add up to 1. */
export function shareOut(points: readonly BlendPoint[], x: number, y: number, isPolar: boolean): void {
  const along = isPolar ? alongCircle : alongPlane;
  let sum = 0;
  for (const point of points) {
    let share = 1;
    for (const other of points) if (other !== point) share = Math.min(share, 1 - along(point, other, x, y));
    sum += point.share = Math.max(0, share);
  }
  for (const point of points) point.share = sum > 0 ? point.share / sum : 1 / points.length;
}
