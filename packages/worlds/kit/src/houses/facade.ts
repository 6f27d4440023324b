import { STOREY_METERS } from '@portalspace/plans';
import type { Vec3 } from '@portalspace/space';
import { polar, repeat, steps, Y_AXIS } from '../maths.ts';
import { type Face, face } from '../mesh/faces.ts';

import { ball, beam, block } from '../mesh/solids.ts';
import { FIELDSTONE } from '../paint/finishes.ts';
import type { Finish } from '../paint/materials.ts';
import { type ColorName, flat } from '../paint/swatches.ts';
import { blossom, bothSides } from '../props/parts.ts';

// Everything here is laid on a wall in the plane y = 0 that faces north, with its floor at z = 0.

export interface Hole {
  x: number;
  width: number;
  bottom: number;
  top: number;
}

export interface Dress {
  isTimbered: boolean;
  hasFlowers: boolean;
  shutters?: Finish;
  /** The roof over each door. */
  canopy?: Finish;
  /** The emblem on a sign that hangs by each door. */
  sign?: Finish;
  /** Further holes, which timbers must leave free and the caller dresses. */
  bare?: Hole[];
}

const TIMBER_METERS = 0.2;
const PLINTH_METERS = 0.7;
const OUTWARDS = [135, 225, 315, 45].map((heading): Vec3 => {
  const [x, z] = polar(heading, 1);
  return [x, 0, z];
});

/** Of a board's faces, its front and its sides: the ends of an upright one are hidden. */
const isUpright = (_: Face, index: number): boolean => index % 2 === 0;

/** A board that stands proud of the wall. Its edges are shaded as if rounded, which lets its faces share their vertices. */
function board(finish: Finish, outline: [x: number, z: number][], proud: number): Face[] {
  const [back, front] = [0, proud].map((y) => outline.map(([x, z]): Vec3 => [x, y, z]));
  const edges = back.map((point, i) => {
    const next = (i + 1) % back.length;
    return face(finish, [point, back[next], front[next], front[i]], [OUTWARDS[i], OUTWARDS[next], Y_AXIS, Y_AXIS]);
  });
  return [face(finish, front), ...edges];
}

export const trim = (finish: Finish, west: number, east: number, bottom: number, top: number, proud: number): Face[] =>
  board(
    finish,
    [
      [east, bottom],
      [west, bottom],
      [west, top],
      [east, top],
    ],
    proud,
  );

const brace = (fromX: number, fromZ: number, toX: number, toZ: number): Face[] =>
  board(
    flat.walnut,
    [
      [fromX + 0.1, fromZ],
      [fromX - 0.1, fromZ],
      [toX - 0.1, toZ],
      [toX + 0.1, toZ],
    ],
    0.04,
  ).filter(isUpright);

/** The stretches of wall that the given holes leave. */
export function piersOf(length: number, holes: Hole[]): [west: number, east: number][] {
  const edges = holes.toSorted((a, b) => a.x - b.x).flatMap(({ x, width }) => [x - width / 2, x + width / 2]);
  const all = [-length / 2, ...edges, length / 2];
  return repeat(all.length / 2, (i) => [all[2 * i], all[2 * i + 1]]);
}

function timbering(length: number, holes: Hole[], foot: number): Face[] {
  const head = STOREY_METERS - TIMBER_METERS;
  const post = (x: number): Face[] =>
    trim(flat.walnut, x - TIMBER_METERS / 2, x + TIMBER_METERS / 2, foot, head, 0.06).filter(isUpright);
  const bays = piersOf(length, holes).flatMap(([west, east]) => {
    const posts = steps(west + TIMBER_METERS / 2, east - TIMBER_METERS / 2, 2.2);
    const braces = posts.slice(1).flatMap((x, i) => {
      if (x - posts[i] < 1.5) return [];
      return x + posts[i] > 0 ? brace(x, foot, posts[i], head) : brace(posts[i], foot, x, head);
    });
    return [...posts.flatMap(post), ...braces];
  });
  const rails = holes.flatMap(({ x, width, bottom }) => {
    const [west, east] = [x - width / 2, x + width / 2];
    return bottom - foot > 0.8 ? [...brace(west, foot, x, bottom), ...brace(east, foot, x, bottom)] : [];
  });
  return [...bays, ...rails];
}

const frame = ({ x, width, bottom, top }: Hole): Face[] => [
  ...bothSides((side) =>
    trim(flat.oak, x + (side * (width + 0.14)) / 2 - 0.07, x + (side * (width + 0.14)) / 2 + 0.07, bottom, top, 0.1),
  ),
  ...trim(flat.oak, x - width / 2 - 0.22, x + width / 2 + 0.22, top, top + 0.18, 0.13),
];

export function windowBox({ x, width, bottom }: Hole, bloom: ColorName): Face[] {
  return [
    ...trim(flat.oak, x - width / 2, x + width / 2, bottom - 0.34, bottom - 0.1, 0.32),
    ...ball(flat.green, [x, 0.2, bottom - 0.08], [width / 2, 0.17, 0.13], 5),
    ...repeat(4, (i) =>
      blossom(i % 2 ? 'white' : bloom, [x + 0.28 * i - 0.42, 0.22 + 0.08 * (i % 2), bottom + 0.07]),
    ).flat(),
  ];
}

export const shuttersOf = ({ x, width, bottom, top }: Hole, finish: Finish): Face[] =>
  bothSides((side) => {
    const middle = x + side * (width / 2 + 0.38);
    return trim(finish, middle - 0.22, middle + 0.22, bottom, top, 0.11);
  });

function dressWindow(hole: Hole, shutters: Finish | undefined): Face[] {
  const { x, width, bottom, top } = hole;
  const middle = (bottom + top) / 2;
  return [
    ...trim(flat.oak, x - width / 2 - 0.2, x + width / 2 + 0.2, bottom - 0.1, bottom, 0.17),
    ...block(flat.linen, [x, 0.04, bottom], [0.06, 0.05, top - bottom]).slice(1, -1),
    ...beam(flat.linen, [x - width / 2, 0.04, middle], [x + width / 2, 0.04, middle], 0.04, 0.06).slice(1, -1),
    ...(shutters ? shuttersOf(hole, shutters) : []),
  ];
}

export function dressDoor({ x, width, top }: Hole, { sign, canopy: cover }: Dress): Face[] {
  const canopy = cover ? beam(cover, [x, 1.15, top + 0.2], [x, 0, top + 0.75], width + 1.1, 0.12) : [];
  if (!sign) return canopy;
  const post = x + width / 2 + 0.45;
  return [
    ...canopy,
    ...beam(flat.iron, [post + 0.3, 0, top + 0.65], [post + 0.3, 1.9, top + 0.65], 0.06),
    ...block(flat.walnut, [post + 0.3, 1.3, top - 0.25], [0.06, 1, 0.85]),
    ...block(flat.linen, [post + 0.3, 1.3, top - 0.17], [0.08, 0.84, 0.69]),
    ...ball(sign, [post + 0.3, 1.3, top + 0.18], [0.08, 0.26, 0.26]),
  ];
}

/** The timbers, frames, shutters and flowers of one wall of one storey. */
export function facade(dress: Dress, level: number, length: number, holes: Hole[]): Face[] {
  const foot = level === 0 ? PLINTH_METERS : TIMBER_METERS;
  const doors = holes.filter(({ bottom }) => bottom === 0);
  const windows = holes.filter(({ bottom }) => bottom > 0);
  const footing = piersOf(length + 0.16, doors).flatMap(([west, east]) =>
    trim(level === 0 ? FIELDSTONE : flat.walnut, west, east, 0, foot, 0.08),
  );
  return [
    ...footing,
    ...trim(flat.walnut, -length / 2 - 0.07, length / 2 + 0.07, STOREY_METERS - TIMBER_METERS, STOREY_METERS, 0.07),
    ...(dress.isTimbered ? timbering(length, [...holes, ...(dress.bare ?? [])], foot) : []),
    ...holes.flatMap(frame),
    ...doors.flatMap((door) => dressDoor(door, dress)),
    ...windows.flatMap((hole) => [
      ...dressWindow(hole, dress.shutters),
      ...(dress.hasFlowers ? windowBox(hole, level ? 'rose' : 'red') : []),
    ]),
  ];
}
