import { add, cross, normalize, type Point, type Position, times, type Vec3 } from '@portalspace/space';
import { pointAhead, type Shot } from './camera.ts';

export interface Ray {
  from: Position;
  /** Unit length. */
  along: Vec3;
}

export const TAN_HALF_VIEW = Math.tan(Math.PI / 6);

export const vectorOf = ({ x, y, z }: Point): Vec3 => [x, y, z];

export function pointOn({ from, along }: Ray, meters: number): Point {
  const [x, y, z] = add(vectorOf(from), times(along, meters));
  return { x, y, z };
}

/** `x` and `y` are in CSS pixels from the top left. */
export function rayThrough({ eye, aim }: Shot, canvas: HTMLCanvasElement, { x, y }: { x: number; y: number }): Ray {
  const { clientWidth: width, clientHeight: height } = canvas;
  const forward = vectorOf(pointAhead({ x: 0, y: 0, z: 0 }, aim, 1));
  const right = normalize(cross(forward, [0, 0, 1]));
  const across = times(right, (TAN_HALF_VIEW * (2 * x - width)) / height);
  const up = times(cross(right, forward), (TAN_HALF_VIEW * (height - 2 * y)) / height);
  return { from: eye, along: normalize(add(forward, add(across, up))) };
}
