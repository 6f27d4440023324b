import { polar, repeat } from '@portalspace/kit/maths';
import { type Face, moved, stretched, turned } from '@portalspace/kit/mesh/faces';
import { ball, beam, block, drum, faceted, lathe, profile } from '@portalspace/kit/mesh/solids';
import type { Finish } from '@portalspace/kit/paint/materials';
import { type ColorName, flat, glowing } from '@portalspace/kit/paint/swatches';
import { bothSides, ORIGIN } from '@portalspace/kit/props/parts';
import { pitch, roll } from './puppet.ts';

// What the townsfolk carry: upright, about the grip, which is 0.95 m above the ground.

const pole = (color: ColorName, top: number): Face[] => drum(flat[color], [0, 0, -0.92], 0.024, top + 0.92, 5);

export const spear = (): Face[][] => [
  pole('oak', 1.05),
  faceted(flat.steel, [0, 0, 1.03], profile(0.02, 0, 0.07, 0.1, 0, 0.36), 4),
  ball(flat.red, [0, 0, 0.98], [0.055, 0.055, 0.07], 4),
];

export const pitchfork = (): Face[][] => [
  pole('pine', 0.72),
  beam(flat.iron, [-0.13, 0, 0.72], [0.13, 0, 0.72], 0.035),
  ...[-0.115, 0, 0.115].map((x) => faceted(flat.steel, [x, 0, 0.72], profile(0.022, 0, 0, 0.36), 4)),
];

export const sunStaff = (): Face[][] => [
  pole('walnut', 0.85),
  ball(glowing.flame, [0, 0, 0.96], [0.085, 0.05, 0.085]),
  ...repeat(8, (i) => turned(faceted(flat.gold, ORIGIN, profile(0.04, 0.08, 0, 0.19), 4), roll(45 * i), [0, 0, 0.96])),
];

export const fishingRod = (): Face[][] => [
  beam(flat.pine, [0, -0.05, -0.3], [0, 0.14, 0.8], 0.035),
  beam(flat.pine, [0, 0.14, 0.8], [0, 0.45, 1.25], 0.022),
  beam(flat.linen, [0, 0.45, 0.66], [0, 0.45, 1.25], 0.008),
  ball(flat.sky, [0, 0.45, 0.5], [0.075, 0.035, 0.17]),
  faceted(flat.blue, [0, 0.45, 0.25], profile(0, 0.02, 0.08, 0, 0, 0.13), 4),
  ball(flat.black, [0, 0.45, 0.6], [0.014, 0.034, 0.014], 4),
];

export const tankard = (): Face[][] => [
  drum(flat.oak, [0, 0.11, -0.09], 0.09, 0.22),
  ...[-0.06, 0.07].map((z) => lathe(flat.iron, [0, 0.11, z], profile(0.094, 0, 0.094, 0.025))),
  ball(flat.white, [0, 0.11, 0.145], [0.1, 0.1, 0.055]),
];

export const loaves = (): Face[][] => [
  drum(flat.pine, [0, 0.1, 0.06], 0.23, 0.03),
  bothSides((side) => [
    ...ball(flat.orange, [0.095 * side, 0.1, 0.14], [0.075, 0.17, 0.065]),
    ...[0.04, 0.15].flatMap((y) => ball(flat.straw, [0.095 * side, y, 0.188], [0.048, 0.016, 0.014], 4)),
  ]),
];

export const flask = (color: ColorName): Face[] => [
  ...lathe(glowing[color], ORIGIN, profile(0, 0, 0.07, 0.01, 0.105, 0.08, 0.09, 0.145)),
  ...lathe(flat.sky, ORIGIN, profile(0.09, 0.145, 0.035, 0.2, 0.032, 0.26, 0.048, 0.27, 0, 0.27)),
  ...drum(flat.pine, [0, 0, 0.27], 0.028, 0.045, 5),
];

export const yarnBasket = (): Face[][] => [
  lathe(flat.pine, ORIGIN, profile(0, -0.4, 0.13, -0.4, 0.19, -0.24, 0, -0.27)),
  bothSides((side) => beam(flat.oak, [0.175 * side, 0, -0.25], [0.03 * side, 0, 0], 0.028)),
  ...(['red', 'gold', 'teal'] as const).map((color, i) => ball(flat[color], polar(120 * i, 0.085, -0.21), 0.082)),
];

export const purse = (color: ColorName): Face[] => [
  ...lathe(flat[color], ORIGIN, profile(0, 0, 0.1, 0.01, 0.135, 0.09, 0.11, 0.17, 0.04, 0.23, 0.08, 0.3, 0, 0.27)),
  ...lathe(flat.gold, ORIGIN, profile(0.058, 0.21, 0.056, 0.245), 6),
];

export const scroll = (): Face[][] => [
  drum(flat.linen, [0, 0.02, -0.15], 0.042, 0.42, 6),
  drum(flat.red, [0, 0.02, 0.12], 0.047, 0.04, 6),
];

export const hammer = (): Face[][] => [
  drum(flat.pine, [0, 0, -0.12], 0.026, 0.52, 5),
  block(flat.iron, [0, 0, 0.32], [0.13, 0.26, 0.13]),
];

export const pinwheel = (): Face[][] => [
  drum(flat.pine, [0, 0, -0.1], 0.016, 0.7, 4),
  ...(['red', 'gold', 'blue', 'green'] as const).map((color, i) =>
    turned(ball(flat[color], [0.03, 0, 0.11], [0.06, 0.015, 0.11], 4), roll(90 * i + 20), [0, 0.03, 0.58]),
  ),
];

/** Its point is `length` above the grip, and its edges face ahead and back. */
export function blade(length: number, steel: Finish, hilt: ColorName): Face[] {
  const diamond = moved(faceted(steel, ORIGIN, profile(0.052, 0.1, 0.062, length - 0.14, 0, length), 4), ORIGIN, 45);
  return [
    ...stretched(diamond, [0.35, 1, 1]),
    ...drum(flat.walnut, [0, 0, -0.11], 0.026, 0.2, 5),
    ...ball(flat[hilt], [0, 0, -0.125], 0.042, 4),
    ...turned(drum(flat[hilt], [0, 0, -0.14], 0.03, 0.28, 5), pitch(90), [0, 0, 0.095]),
  ];
}

/** It faces up, and is held from beneath. */
export const buckler = (radius: number, field: ColorName, rim: ColorName): Face[] => [
  ...lathe(flat.walnut, ORIGIN, profile(0, 0, radius, 0), 12),
  ...lathe(flat[rim], ORIGIN, profile(radius, 0, radius, 0.04, radius - 0.045, 0.05), 12),
  ...lathe(flat[field], ORIGIN, profile(radius - 0.045, 0.04, 0, 0.08), 12),
  ...ball(flat[rim], [0, 0, 0.075], [0.075, 0.075, 0.05]),
];

/** It rests on its rim. */
export const circlet = (radius: number, gem: ColorName): Face[] => [
  ...lathe(
    flat.gold,
    ORIGIN,
    profile(radius - 0.02, 0, radius, 0, radius + 0.01, 0.08, radius - 0.02, 0.08, radius - 0.02, 0),
    12,
  ),
  ...repeat(6, (i) => [
    ...faceted(flat.gold, polar(60 * i, radius - 0.012, 0.07), profile(0.05, 0, 0, 0.15), 4),
    ...ball(glowing[gem], polar(60 * i, radius + 0.005, 0.042), 0.027, 4),
  ]).flat(),
];
