import type { Vec3 } from '@portalspace/space';
import { polar, repeat } from '../maths.ts';
import type { Face } from '../mesh/faces.ts';
import type { Model } from '../mesh/prop.ts';
import { block, drum, faceted, lathe, profile } from '../mesh/solids.ts';
import type { Finish } from '../paint/materials.ts';
import { type ColorName, flat, glowing } from '../paint/swatches.ts';

// Props stand on the origin, with their backs to the south.

export const ORIGIN: Vec3 = [0, 0, 0];
export const BRIGHT: ColorName[] = ['red', 'blue', 'gold', 'green', 'wine', 'teal', 'violet'];

export const bothSides = (make: (side: number) => Face[]): Face[] => [-1, 1].flatMap(make);
export const fourCorners = (make: (east: number, north: number) => Face[]): Face[] =>
  bothSides((east) => bothSides((north) => make(east, north)));

/** A model that is walked into as one box. */
export const boxed = (size: Vec3, ...faces: Face[][]): Model => ({
  faces: faces.flat(),
  solid: block(flat.oak, ORIGIN, size),
});

export function trestle(top: Finish, [x, y]: Vec3, [width, depth, height]: Vec3): Face[] {
  const leg = (east: number, north: number): Face[] =>
    block(
      flat.walnut,
      [x + east * (width / 2 - 0.12), y + north * (depth / 2 - 0.08), 0],
      [0.1, 0.1, height - 0.08],
    ).slice(1, -1);
  return [...block(top, [x, y, height - 0.08], [width, depth, 0.08]), ...fourCorners(leg)];
}

export const flame = (at: Vec3, size: number, color: ColorName = 'flame'): Face[] =>
  lathe(glowing[color], at, profile(0, 0, 0.33 * size, 0.25 * size, 0, size), 4);

export const fire = ([x, y, z]: Vec3, size: number): Face[] => [
  ...flame([x, y, z], size),
  ...repeat(4, (i) => {
    const [east, north] = polar(90 * i + 20, 0.28 * size);
    return flame([x + east, y + north, z], size * (0.5 + 0.08 * i), 'ember');
  }).flat(),
];

export const candle = ([x, y, z]: Vec3): Face[] => [
  ...lathe(flat.linen, [x, y, z], profile(0.035, 0, 0.03, 0.18), 4),
  ...flame([x, y, z + 0.18], 0.12),
];

export const jar = (color: ColorName, at: Vec3, size: number): Face[] =>
  lathe(
    flat[color],
    at,
    profile(0.25 * size, 0, 0.42 * size, 0.45 * size, 0.2 * size, 0.85 * size, 0.26 * size, size, 0, 0.9 * size),
    6,
  );

export function cask(at: Vec3): Face[] {
  return [
    ...lathe(flat.oak, at, profile(0, 0, 0.36, 0, 0.45, 0.35, 0.45, 0.7, 0.36, 1.05, 0.32, 1, 0, 1)),
    ...[0.2, 0.8].flatMap((z) => lathe(flat.iron, at, profile(0.435, z - 0.01, 0.435, z + 0.06))),
  ];
}

/** 0.6 m tall. */
export const lantern = ([x, y, z]: Vec3): Face[] => [
  ...faceted(glowing.flame, [x, y, z], profile(0.13, 0.05, 0.2, 0.4), 4),
  ...faceted(flat.iron, [x, y, z], profile(0, 0.4, 0.29, 0.4, 0, 0.62), 4),
  ...drum(flat.iron, [x, y, z], 0.16, 0.05, 4),
];

export function blossom(color: ColorName, at: Vec3): Face[] {
  return [
    ...lathe(flat[color], at, profile(0, -0.05, 0.085, 0.02, 0, 0), 5),
    ...lathe(flat.gold, at, profile(0.03, 0.008, 0, 0.035), 3),
  ];
}
