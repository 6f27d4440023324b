// Draws what the server has described.
import type { BodyOutline, TriggerOutline } from '@portalspace/protocol';
import { add, magnitude, rotate, subtract, times, type Vec3 } from '@portalspace/space';
import { vectorOf } from '../cameras/rays.ts';
import { AXES, circle, cornersOfBox, type Pen } from './pen.ts';

const HULL_CORNER_METERS = 0.06;
/** A body's arrow shows where it would be this much later. */
const ARROW_SECONDS = 0.5;
/** Paths are drawn over the navmesh. */
const PATH_LIFT: Vec3 = [0, 0, 0.15];

const cornersIn = (numbers: number[]): Vec3[] =>
  Array.from({ length: numbers.length / 3 }, (_, i) => numbers.slice(3 * i, 3 * i + 3) as Vec3);

export function drawBody(pen: Pen, { shape, position, rotation, velocity }: BodyOutline): void {
  const place = (point: Vec3): Vec3 => add(vectorOf(position), rotate(rotation, point));
  const axes = AXES.map((axis) => rotate(rotation, axis));
  const { type, centre, half, points = [] } = shape;
  const [radius] = half;
  if (type === 'sphere') pen.sphere(place(centre), radius, axes);
  else if (type === 'capsule') {
    const reach = Math.max(0, half[2] - radius);
    const ends = [-reach, reach].map((z) => place(add(centre, [0, 0, z])));
    pen.cylinder(ends[0], radius, 2 * reach, axes);
    for (const end of ends) pen.sphere(end, radius, axes);
  } else pen.box(cornersOfBox(subtract(centre, half), add(centre, half)).map(place));
  for (const point of points.map(place))
    for (const arm of axes.map((axis) => times(axis, HULL_CORNER_METERS)))
      pen.line(subtract(point, arm), add(point, arm));
  const ahead = times(vectorOf(velocity), ARROW_SECONDS);
  if (magnitude(ahead) > 0.1) pen.arrow(place(centre), add(place(centre), ahead));
}

export function drawPath(pen: Pen, numbers: number[]): void {
  const corners = cornersIn(numbers).map((corner) => add(corner, PATH_LIFT));
  pen.path(corners);
  corners.slice(1).forEach((corner, i) => pen.loop(circle(corner, i + 2 === corners.length ? 0.35 : 0.08)));
}

export function drawTrigger(pen: Pen, { base, radius, height, isOccupied }: TriggerOutline): void {
  pen.cylinder(vectorOf(base), radius, height);
  const rim = circle(vectorOf(base), radius);
  rim.forEach((corner, i) => {
    const foot = [corner, rim[(i + 1) % rim.length]];
    pen.fill([...foot, ...foot.toReversed().map((point) => add(point, [0, 0, height]))]);
  });
  if (isOccupied) pen.fill(rim);
}

/** Nine numbers for each triangle. */
export function drawNavmesh(pen: Pen, numbers: number[]): void {
  for (let at = 0; at < numbers.length; at += 9) {
    const corners = cornersIn(numbers.slice(at, at + 9));
    pen.fill(corners);
    pen.loop(corners);
  }
}
