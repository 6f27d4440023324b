// The solids from which trees and rocks are put together.
import { add, cosDegrees, normalize, sinDegrees, times, type Vec3 } from '@portalspace/space';
import { dice } from '../noise.ts';

export interface Face {
  /** Three, counter-clockwise from the front. */
  corners: Vec3[];
  color: Vec3;
  /** In place of the face's own, for blades that should be lit like the ground. */
  normal?: Vec3;
}

/** Each face a little lighter or darker than the next. */
const speckle = (faces: Vec3[][], color: Vec3, seed: number): Face[] =>
  faces.map((corners, index) => ({ corners, color: times(color, 0.92 + 0.16 * dice(index, seed, 20)) }));

export interface Ring {
  center: Vec3;
  radius: number;
  /** Every other corner is this much further in and higher up, as a share of the radius. */
  notch?: number;
}

/** A surface through rings, from the lowest up. A ring with no radius closes it. */
export function lathe(rings: Ring[], sides: number, color: Vec3, seed: number): Face[] {
  const turn = 360 * dice(seed, 0, 21);
  const corners = rings.map(({ center, radius, notch = 0 }, level) =>
    Array.from({ length: sides }, (_, side): Vec3 => {
      const reach = radius * (1 - notch * (side % 2)) * (0.9 + 0.2 * dice(side, seed + level, 22));
      const degrees = turn + (360 * side) / sides;
      return add(center, [reach * cosDegrees(degrees), reach * sinDegrees(degrees), radius * notch * 0.5 * (side % 2)]);
    }),
  );
  const faces = corners.slice(1).flatMap((upper, level) =>
    corners[level].flatMap((corner, side) => {
      const next = (side + 1) % sides;
      return [
        ...(rings[level].radius > 0 ? [[corner, corners[level][next], upper[next]]] : []),
        ...(rings[level + 1].radius > 0 ? [[corner, upper[next], upper[side]]] : []),
      ];
    }),
  );
  return speckle(faces, color, seed);
}

const OCTAHEDRON = [1, -1].flatMap((x) =>
  [1, -1].flatMap((y) =>
    [1, -1].map((z): Vec3[] => {
      const corners: Vec3[] = [
        [x, 0, 0],
        [0, y, 0],
        [0, 0, z],
      ];
      return x * y * z > 0 ? corners : corners.toReversed();
    }),
  ),
);

function quarter([a, b, c]: Vec3[]): Vec3[][] {
  const [ab, bc, ca] = [add(a, b), add(b, c), add(c, a)].map((middle) => normalize(middle));
  return [
    [a, ab, ca],
    [ab, b, bc],
    [ca, bc, c],
    [ab, bc, ca],
  ];
}

/** A dented ball of 32 faces, or of 8 for something tiny. */
export function lump(center: Vec3, radii: Vec3, color: Vec3, seed: number, isTiny = false): Face[] {
  const place = (corner: Vec3): Vec3 => {
    const [x, y, z] = corner.map((along) => Math.round(4 * along));
    const wobble = (axis: number): number => 0.3 * (dice(x + 9 * y + 81 * z, seed, 23 + axis) - 0.5);
    return corner.map(
      (along, axis) => center[axis] + radii[axis] * (along * (isTiny ? 1.2 : 1) + wobble(axis)),
    ) as Vec3;
  };
  const faces = isTiny ? OCTAHEDRON : OCTAHEDRON.flatMap(quarter);
  return speckle(
    faces.map((corners) => corners.map(place)),
    color,
    seed,
  );
}

/** A thin triangle that is seen from both sides. */
export function blade(foot: Vec3, tip: Vec3, width: number, degrees: number, color: Vec3): Face[] {
  const half: Vec3 = [width * sinDegrees(degrees), -width * cosDegrees(degrees), 0];
  const corners = [add(foot, half), add(foot, times(half, -1)), tip];
  return [corners, corners.toReversed()].map((side) => ({ corners: side, color, normal: [0, 0, 1] }));
}
