import { type Face, turned } from '@portalspace/kit/mesh/faces';
import { ball, lathe, type Profile, profile } from '@portalspace/kit/mesh/solids';
import { repeat } from '@portalspace/kit/maths';
import { type ColorName, flat } from '@portalspace/kit/paint/swatches';
import { bothSides, ORIGIN } from '@portalspace/kit/props/parts';
import { pitch, roll } from './puppet.ts';

// About the neck. The head is a ball of 0.21 m, whose middle is 0.2 m up.

export const mop = (color: ColorName): Face[] => [
  ...ball(flat[color], [0, -0.04, 0.24], [0.235, 0.215, 0.21], 10),
  ...ball(flat[color], [0.03, 0.11, 0.335], [0.16, 0.1, 0.065]),
];

/** What is left round a bald crown. */
export const fringe = (color: ColorName): Face[] => ball(flat[color], [0, -0.065, 0.2], [0.24, 0.185, 0.11], 8);

export const buns = (color: ColorName): Face[] =>
  bothSides((side) => ball(flat[color], [0.18 * side, -0.08, 0.39], 0.095));

export const braids = (color: ColorName, ribbon: ColorName): Face[] =>
  bothSides((side) => [
    ...repeat(3, (i) =>
      ball(flat[color], [0.2 * side, 0.05 + 0.045 * i, 0.08 - 0.09 * i], 0.066 - 0.007 * i, 5),
    ).flat(),
    ...ball(flat[ribbon], [0.2 * side, 0.165, -0.16], 0.036, 4),
  ]);

export const brows = (color: ColorName): Face[] =>
  bothSides((side) => ball(flat[color], [0.082 * side, 0.182, 0.272], [0.05, 0.022, 0.018], 4));

export const moustache = (color: ColorName): Face[] =>
  bothSides((side) =>
    turned(ball(flat[color], ORIGIN, [0.068, 0.03, 0.026]), roll(14 * side), [0.056 * side, 0.195, 0.125]),
  );

export const beard = (color: ColorName, length: number): Face[] => [
  ...ball(flat[color], [0, 0.08, 0.07], [0.185, 0.12, 0.09], 8),
  ...ball(flat[color], [0, 0.16, 0.07 - length / 2], [0.12, 0.07, length / 2 + 0.02]),
  ...moustache(color),
];

export const spectacles = (): Face[] =>
  bothSides((side) =>
    turned(lathe(flat.gold, ORIGIN, profile(0.068, 0, 0.06, 0.012, 0.052, 0), 8), pitch(-90), [
      0.075 * side,
      0.21,
      0.21,
    ]),
  );

/** Sets things on the crown, tipped back so that the face shows. */
export const hat = (...pieces: Face[][]): Face[] => turned(pieces.flat(), pitch(13), [0, -0.02, 0.335]);
export const felt = (color: ColorName, outline: Profile): Face[] => lathe(flat[color], ORIGIN, outline, 10);

export const feather = (color: ColorName, length = 0.14): Face[] =>
  turned(ball(flat[color], [0, 0, length - 0.02], [0.018, 0.3 * length, length], 4), pitch(35), [0.19, -0.02, 0.04]);

export const featheredCap = (cloth: ColorName, plume: ColorName): Face[] =>
  hat(felt(cloth, profile(0, 0, 0.3, -0.01, 0.23, 0.05, 0.15, 0.15, 0, 0.2)), feather(plume));

export const strawHat = (band: ColorName, brim = 0.37): Face[] =>
  hat(
    felt('straw', profile(0, 0, brim, -0.02, 0.2, 0.04, 0.18, 0.14, 0, 0.17)),
    felt(band, profile(0.21, 0.03, 0.198, 0.085)),
  );
