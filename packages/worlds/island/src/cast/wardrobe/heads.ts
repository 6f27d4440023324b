// Bodies, hair and hats, about the neck. The head is a ball of 0.21 m, whose middle is 0.2 m up.
import type { BundledItem, Vec3 } from '@portalspace/space';
import { polar, repeat } from '@portalspace/kit/maths';
import { type Face, moved, stretched, turned } from '@portalspace/kit/mesh/faces';
import { ball, beam, lathe, profile } from '@portalspace/kit/mesh/solids';
import type { Finish } from '@portalspace/kit/paint/materials';
import { flat, glowing } from '@portalspace/kit/paint/swatches';
import { bothSides, ORIGIN } from '@portalspace/kit/props/parts';
import { facing, lined } from '../body.ts';
import { beard, brows, buns, feather, felt, fringe, hat, mop, moustache } from '../headwear.ts';
import { pitch, roll } from '../puppet.ts';
import { dye, dyed, type Piece } from './pieces.ts';

const cone = (finish: Finish, radius: number, height: number): Face[] =>
  lathe(finish, ORIGIN, profile(0, 0, radius, 0, 0, height), 5);

const freckles = (): Face[] =>
  bothSides((side) =>
    [
      [0.05, 0.205, 0.158],
      [0.082, 0.196, 0.15],
      [0.068, 0.195, 0.132],
      [0.108, 0.184, 0.166],
    ].flatMap(([x, y, z]) => ball(flat.clay, [x * side, y, z], 0.009, 4)),
  );

const lashes = (): Face[] =>
  bothSides((side) =>
    [0, 1].flatMap((i) =>
      beam(flat.black, [0.09 * side, 0.196, 0.235 - 0.016 * i], [0.13 * side, 0.186, 0.256 - 0.026 * i], 0.011),
    ),
  );

const pointedEars = (): Face[] =>
  bothSides((side) =>
    turned(stretched(cone(dye.skin, 0.055, 0.2), [1, 0.5, 1]), roll(62 * side), [0.2 * side, 0.03, 0.18]),
  );

/** The face is added to each. */
export const BODIES: Record<BundledItem<'body'>, { paunch: number; features?: () => Face[] }> = {
  classic: { paunch: 0 },
  slender: { paunch: -0.04 },
  stout: { paunch: 0.07 },
  freckled: { paunch: 0, features: freckles },
  'bright-eyed': { paunch: -0.03, features: lashes },
  bearded: { paunch: 0.035, features: () => dyed('hair', beard('white', 0.16), brows('white')) },
  moustached: { paunch: 0.02, features: () => dyed('hair', moustache('white'), brows('white')) },
  elfin: { paunch: -0.04, features: pointedEars },
};

const lock = (center: Vec3, radii: Vec3 | number, sides = 6): Face[] => ball(dye.hair, center, radii, sides);
const ribbon = (center: Vec3, radii: Vec3 | number): Face[] => ball(dye.trim, center, radii, 5);
const scalp = (): Face[] => dyed('hair', mop('white'));

/** It hangs round the back and the sides, from the temples down to `hem`. */
const curtain = (hem: number, flare: number): Face[] =>
  lined(
    facing(
      -1,
      -0.45,
      lathe(dye.hair, [0, -0.02, 0], profile(flare - 0.04, hem, flare, hem + 0.06, 0.25, 0.2, 0.21, 0.34), 14),
    ),
  );

/** A hat leaves out what is `above`. */
const style =
  (around: () => Face[][], above: () => Face[][] = () => []): Piece =>
  ({ isCovered }) => ({ head: [...around(), ...(isCovered ? [] : above())] });

function plait(side: number): Face[] {
  const knots = repeat(3, (i) => lock([0.2 * side, 0.05 + 0.045 * i, 0.08 - 0.09 * i], 0.066 - 0.007 * i, 5));
  return [...knots.flat(), ...ribbon([0.2 * side, 0.165, -0.16], 0.036)];
}

/** From the head's middle, leaning back and then to the right. */
const spike = (back: number, right: number, length: number): Face[] =>
  turned(turned(moved(cone(dye.hair, 0.075, length), [0, 0, 0.17]), roll(right)), pitch(back), [0, -0.02, 0.22]);

const ringOfCurls = (count: number, from: number, to: number, radius: number, z: number): Face[][] =>
  repeat(count, (i) => moved(lock(polar(from + ((to - from) * i) / (count - 1), radius, z), 0.092), [0, -0.03, 0]));

export const HAIR: Record<BundledItem<'hair'>, Piece> = {
  mop: style(() => [scalp()]),
  buns: ({ isCovered }) => ({
    head: [scalp(), moved(dyed('hair', buns('white')), isCovered ? [0, -0.06, -0.27] : ORIGIN)],
  }),
  braids: style(() => [scalp(), bothSides(plait)]),
  ponytail: style(() => [
    scalp(),
    ribbon([0, -0.255, 0.25], [0.06, 0.04, 0.06]),
    turned(lock([0, 0, -0.15], [0.085, 0.08, 0.2]), pitch(-16), [0, -0.3, 0.26]),
  ]),
  bob: style(() => [scalp(), curtain(0.03, 0.27)]),
  long: style(() => [
    scalp(),
    curtain(-0.02, 0.26),
    lock([0, -0.2, -0.03], [0.2, 0.09, 0.26], 8),
    bothSides((side) => lock([0.2 * side, 0.09, 0.02], [0.055, 0.06, 0.19])),
  ]),
  curls: style(
    () => [scalp(), ...ringOfCurls(7, 85, 275, 0.2, 0.25), ...ringOfCurls(5, 115, 245, 0.19, 0.12)],
    () => [...ringOfCurls(8, 0, 315, 0.165, 0.38), ...ringOfCurls(3, 0, 240, 0.06, 0.46)],
  ),
  spikes: style(
    () => [scalp()],
    () =>
      [-28, 8, 44, 80].flatMap((back, row) =>
        (row % 2 ? [-48, 0, 48] : [-24, 24]).map((right) => spike(back, right, 0.19)),
      ),
  ),
  topknot: style(
    () => [scalp()],
    () => [lock([0, -0.09, 0.52], 0.1), ribbon([0, -0.08, 0.44], [0.085, 0.085, 0.035])],
  ),
  mohawk: style(
    () => [dyed('hair', brows('white')), stretched(spike(105, 0, 0.17), [0.6, 1, 1])],
    () => repeat(6, (i) => stretched(spike(-38 + 24 * i, 0, 0.24), [0.6, 1, 1])),
  ),
  balding: style(() => [dyed('hair', fringe('white'), brows('white'))]),
};

const cloth = (...outline: number[]): Face[] => dyed('hat', felt('white', profile(...outline)));
const band = (...outline: number[]): Face[] => dyed('trim', felt('white', profile(...outline)));

function horn(side: number): Face[] {
  const root = turned(lathe(flat.bone, ORIGIN, profile(0.06, 0, 0.05, 0.15), 6), roll(72 * side), [
    0.18 * side,
    0,
    0.07,
  ]);
  const tip = turned(cone(flat.bone, 0.052, 0.2), roll(14 * side), [0.32 * side, 0, 0.11]);
  return [...root, ...ball(flat.bone, [0.32 * side, 0, 0.115], 0.054), ...tip];
}

function blossom(i: number): Face[] {
  const petals = repeat(5, (petal) =>
    ball(i % 2 ? dye.trim : dye.hat, polar(72 * petal, 0.036), [0.028, 0.028, 0.016], 4),
  );
  return moved(
    turned([...petals.flat(), ...ball(flat.gold, ORIGIN, 0.024, 4)], pitch(-60), [0, 0.24, 0.03]),
    ORIGIN,
    45 * i,
  );
}

const catEar = (side: number): Face[] =>
  turned(
    [
      ...stretched(cone(dye.hat, 0.1, 0.2), [1, 0.5, 1]),
      ...moved(stretched(cone(flat.blush, 0.06, 0.14), [1, 0.4, 1]), [0, 0.028, 0.012]),
    ],
    roll(24 * side),
    [0.125 * side, 0.03, 0.05],
  );

/** Each lies about the crown. One that is `open` leaves the hair as it is. */
export const HATS: Record<BundledItem<'hat'>, { faces: () => Face[][]; open?: boolean }> = {
  'feathered-cap': {
    faces: () => [cloth(0, 0, 0.3, -0.01, 0.23, 0.05, 0.15, 0.15, 0, 0.2), dyed('trim', feather('white'))],
  },
  'straw-hat': {
    faces: () => [
      felt('straw', profile(0, 0, 0.37, -0.02, 0.2, 0.04, 0.18, 0.14, 0, 0.17)),
      cloth(0.21, 0.03, 0.198, 0.085),
    ],
  },
  beret: {
    faces: () => [
      turned(
        [
          ...cloth(0, 0, 0.22, 0, 0.3, 0.06, 0.24, 0.14, 0, 0.17),
          ...ball(dye.hat, [0, 0, 0.18], [0.02, 0.02, 0.04], 4),
        ],
        roll(9),
        [0.02, 0, 0],
      ),
    ],
  },
  'bobble-hat': {
    faces: () => [
      cloth(0.23, 0.02, 0.2, 0.13, 0.12, 0.21, 0, 0.24),
      band(0, -0.03, 0.25, -0.03, 0.255, 0.05, 0.2, 0.06),
      ball(dye.trim, [0, 0, 0.28], 0.075),
    ],
  },
  headband: {
    open: true,
    faces: () => [
      cloth(0.2, -0.05, 0.245, -0.045, 0.228, 0.025, 0.18, 0.03),
      bothSides((side) =>
        turned(ball(dye.hat, [0, 0, -0.09], [0.035, 0.014, 0.11], 4), roll(24 * side), [0, -0.26, 0]),
      ),
    ],
  },
  'top-hat': { faces: () => [cloth(0, 0, 0.31, 0, 0.2, 0.03, 0.215, 0.33, 0, 0.33), band(0.208, 0.03, 0.212, 0.1)] },
  'wizard-hat': {
    faces: () => [
      cloth(0, 0, 0.37, -0.01, 0.21, 0.05, 0.1, 0.28, 0, 0.52),
      band(0.222, 0.045, 0.19, 0.11),
      ball(glowing.flame, [0, 0.2, 0.08], 0.035, 4),
    ],
  },
  toque: {
    faces: () => [
      cloth(0, 0, 0.225, 0, 0.215, 0.06),
      felt('white', profile(0.215, 0.06, 0.195, 0.17)),
      ...repeat(5, (i) => ball(flat.white, polar(72 * i, 0.12, 0.24), 0.135)),
    ],
  },
  helmet: {
    faces: () => [
      felt('steel', profile(0, 0, 0.32, -0.04, 0.23, 0.02, 0.2, 0.13, 0.1, 0.2, 0, 0.22)),
      ball(dye.hat, [0, -0.05, 0.25], [0.035, 0.16, 0.09]),
    ],
  },
  'horned-helm': {
    faces: () => [
      felt('steel', profile(0.235, 0, 0.2, 0.12, 0.11, 0.2, 0, 0.22)),
      cloth(0, -0.035, 0.252, -0.035, 0.245, 0.035, 0.2, 0.04),
      bothSides(horn),
    ],
  },
  wreath: {
    open: true,
    faces: () => [felt('green', profile(0.19, -0.02, 0.245, -0.01, 0.235, 0.03, 0.18, 0.04)), ...repeat(8, blossom)],
  },
  'cat-ears': { open: true, faces: () => [bothSides(catEar)] },
};

export const wearHat = (name: BundledItem<'hat'>): Face[] => hat(...HATS[name].faces());
