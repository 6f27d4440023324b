import type { Vec3 } from '@portalspace/space';
import { repeat } from '../maths.ts';
import { type Face, face, moved, type Shape } from '../mesh/faces.ts';
import { beam, block, loft, prism } from '../mesh/solids.ts';
import { FIELDSTONE } from '../paint/finishes.ts';
import type { Finish, Material } from '../paint/materials.ts';
import { flat, glowing } from '../paint/swatches.ts';
import { jar } from '../props/parts.ts';

export interface RoofPlan {
  /** Along the ridge, which runs west to east, and across it. */
  length: number;
  span: number;
  /** Decides its thickness, and the colours of its edges. */
  roofing: keyof typeof STYLES;
  /** What lies on its slopes, and how many metres are one unit of that material's texture coordinates. */
  cover: { material: Material; meters: number };
  gables: Finish;
  /** Its gables have no timbers. */
  isBare?: boolean;
}

/** Rise over run. */
export const PITCH = 1.05;
const EAVES_METERS = 0.75;
export const VERGE_METERS = 0.55;
const STYLES = {
  thatch: { thickness: 0.55, edge: flat.tan, ridge: flat.pine },
  tile: { thickness: 0.24, edge: flat.walnut, ridge: flat.clay },
  slate: { thickness: 0.24, edge: flat.walnut, ridge: flat.navy },
};

/** The northern slope, from wall tops at z = 0. It flares at the eaves, and its ridge sags as an old one does. */
function slope({ length, span, roofing, cover: { material, meters } }: RoofPlan): Face[] {
  const { thickness, edge } = STYLES[roofing];
  const tiles: Finish = { material, uvAt: ([x, y]) => [x / meters, (y * Math.sqrt(1 + PITCH * PITCH)) / meters] };
  const section = [
    [span / 2 + EAVES_METERS, -0.42],
    [span / 2, 0],
    [0, (PITCH * span) / 2],
  ];
  const stations = ridgeOf(length).map(([x, lift]) => ({
    top: section.map(([y, z]): Vec3 => [x, y, z + thickness + lift]),
    under: section.map(([y, z]): Vec3 => [x, y, z]),
  }));
  const strip = (finish: Finish, from: Vec3[], to: Vec3[]): Face[] => loft(finish, from, to).slice(0, -1);
  const [west, east] = [stations[0], stations[stations.length - 1]];
  return [
    ...stations
      .slice(1)
      .flatMap((next, i) => [
        ...strip(tiles, stations[i].top, next.top),
        ...strip(edge, [stations[i].under[0], stations[i].top[0]], [next.under[0], next.top[0]]),
      ]),
    ...strip(flat.oak, east.under, west.under),
    ...strip(edge, west.under, west.top),
    ...strip(edge, east.top, east.under),
  ];
}

/** Points along the ridge, each with how far it is lifted. */
const ridgeOf = (length: number): [x: number, lift: number][] =>
  repeat(5, (i) => [(i / 2 - 1) * (length / 2 + VERGE_METERS), 0.05 * (i - 2) * (i - 2)]);

/** The eastern gable, with its timbers and a lit attic window. */
function gable({ length, span, gables, isBare }: RoofPlan): Face[] {
  const [x, half, rise] = [length / 2, span / 2, (PITCH * span) / 2];
  const timber = (from: number[], to: number[]): Face[] =>
    isBare ? [] : beam(flat.walnut, [x, from[0], from[1]], [x, to[0], to[1]], 0.16);
  const pane = Math.min(0.9, 0.3 * rise);
  return [
    face(gables, [
      [x, -half, 0],
      [x, half, 0],
      [x, 0, rise],
    ]),
    ...timber([-0.4 * half, 0.6 * rise], [0.4 * half, 0.6 * rise]),
    ...timber([0, 0.6 * rise], [0, rise]),
    ...[-0.4, 0.4].flatMap((t) => timber([t * half, 0], [t * half, 0.6 * rise])),
    ...block(flat.walnut, [x, 0, 0.18 * rise], [0.1, pane + 0.2, pane + 0.2]),
    ...[-1, 1].flatMap((side) =>
      block(glowing.flame, [x, (side * (pane + 0.06)) / 4, 0.18 * rise + 0.1], [0.14, (pane - 0.06) / 2, pane]),
    ),
  ];
}

export function roof(plan: RoofPlan): Shape {
  const { thickness, ridge } = STYLES[plan.roofing];
  const [x, y, rise] = [plan.length / 2, plan.span / 2, (PITCH * plan.span) / 2];
  const half = [...slope(plan), ...gable(plan)];
  const crest = ridgeOf(plan.length).map(([along, lift]): Vec3 => [along, 0, rise + thickness + lift - 0.05]);
  const capping = crest.slice(1).flatMap((end, i) => beam(ridge, crest[i], end, 0.2 + thickness / 2, 0.22));
  const wedge: Vec3[] = [
    [-x, -y - thickness, 0],
    [-x, y + thickness, 0],
    [-x, 0, rise + thickness],
  ];
  return {
    faces: [...half, ...moved(half, [0, 0, 0], 180), ...capping],
    solid: prism(ridge, wedge, [plan.length, 0, 0]),
  };
}

export const chimney = (x: number, y: number, height: number): Face[] => [
  ...block(FIELDSTONE, [x, y, 0.1], [1, 1, height]),
  ...block(flat.stone, [x, y, height], [1.25, 1.25, 0.2]),
  ...jar('clay', [x, y, height + 0.2], 0.65),
];
