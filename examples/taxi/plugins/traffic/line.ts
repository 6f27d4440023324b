import { distance, type Point } from 'portalspace';

export type Spot = Point & { heading: number };

/** Points that something moves along. */
export interface Line {
  points: readonly Point[];
  /** How many metres along it each point is. */
  marks: number[];
  length: number;
}

export function lineOf(points: readonly Point[]): Line {
  let length = 0;
  const marks = points.map((point, i) => (length += distance(point, points[Math.max(0, i - 1)])));
  return { points, marks, length };
}

/** The point that is so many metres along it, or its nearer end. */
export function pointOn({ points, marks }: Line, meters: number): Point {
  let i = 1;
  while (i < marks.length - 1 && marks[i] < meters) i++;
  const [a, b] = [points[i - 1], points[i]];
  const share = Math.min(1, Math.max(0, (meters - marks[i - 1]) / (marks[i] - marks[i - 1] || 1)));
  return { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y), z: a.z + share * (b.z - a.z) };
}

/** Halfway from one point to another, and facing that way. */
export const spotBetween = (from: Point, to: Point): Spot => ({
  x: (from.x + to.x) / 2,
  y: (from.y + to.y) / 2,
  z: (from.z + to.z) / 2,
  heading: (Math.atan2(to.x - from.x, to.y - from.y) * 180) / Math.PI,
});
