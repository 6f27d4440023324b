import { drawn, type Face, moved, type Shape, stretched, turned } from '../mesh/faces.ts';
import { ball, block, lathe, profile } from '../mesh/solids.ts';
import { rotationAbout, X_AXIS } from '../maths.ts';
import type { Finish } from '../paint/materials.ts';
import { type ColorName, flat } from '../paint/swatches.ts';
import { bothSides, ORIGIN } from '../props/parts.ts';
import { FOREARM_METERS, SHIN_METERS, THIGH_METERS, UPPER_ARM_METERS } from './skeleton.ts';

// Each part is modelled about the joint that it hangs from, facing +Y.

export interface Look {
  tunic: ColorName;
  scarf: ColorName;
  skin: ColorName;
  hair: ColorName;
  headwear: keyof typeof HEADWEAR;
}

const HEADWEAR = {
  featheredCap: (cloth: Finish, trim: Finish): Face[] =>
    turned(
      [
        ...lathe(cloth, ORIGIN, profile(0, 0, 0.3, -0.01, 0.23, 0.05, 0.15, 0.15, 0, 0.2), 10),
        ...turned(ball(trim, [0, 0, 0.12], [0.015, 0.04, 0.14], 4), rotationAbout(X_AXIS, 35), [0.19, -0.02, 0.04]),
      ],
      rotationAbout(X_AXIS, 12),
      [0, -0.02, 0.33],
    ),
  strawHat: (cloth: Finish): Face[] =>
    turned(
      [
        ...lathe(flat.straw, ORIGIN, profile(0, 0, 0.37, -0.02, 0.2, 0.04, 0.18, 0.14, 0, 0.17), 10),
        ...lathe(cloth, ORIGIN, profile(0.21, 0.03, 0.198, 0.085), 10),
      ],
      rotationAbout(X_AXIS, 14),
      [0, -0.02, 0.34],
    ),
  buns: (_cloth: Finish, _trim: Finish, hair: Finish): Face[] =>
    bothSides((side) => ball(hair, [0.18 * side, -0.08, 0.39], 0.095)),
};

export const hairAndHat = ({ tunic, scarf, hair, headwear }: Look): Shape =>
  drawn([
    ...ball(flat[hair], [0, -0.04, 0.24], [0.235, 0.215, 0.21], 10),
    ...ball(flat[hair], [0.03, 0.11, 0.335], [0.16, 0.1, 0.065]),
    ...HEADWEAR[headwear](flat[tunic], flat[scarf], flat[hair]),
  ]);

export function head(skin: ColorName): Shape {
  return drawn([
    ...ball(flat[skin], [0, 0.01, 0.2], [0.215, 0.205, 0.205], 10),
    ...ball(flat[skin], [0, 0.21, 0.165], 0.03, 4),
    ...ball(flat.wine, [0, 0.183, 0.1], [0.045, 0.014, 0.014], 4),
    ...bothSides((side) => [
      ...ball(flat.black, [0.078 * side, 0.192, 0.21], [0.026, 0.016, 0.038]),
      ...block(flat.white, [0.078 * side + 0.007, 0.205, 0.218], [0.012, 0.006, 0.014]),
      ...ball(flat.blush, [0.125 * side, 0.158, 0.145], [0.035, 0.02, 0.024], 4),
      ...ball(flat[skin], [0.215 * side, 0.02, 0.18], [0.03, 0.035, 0.05], 4),
    ]),
  ]);
}

export function torso({ tunic, scarf }: Look): Shape {
  const clothes = [
    ...lathe(flat[tunic], ORIGIN, profile(0, -0.1, 0.275, -0.14, 0.215, 0.1, 0.235, 0.36, 0.19, 0.49, 0, 0.54), 10),
    ...lathe(flat[scarf], ORIGIN, profile(0.28, -0.145, 0.268, -0.09), 10),
    ...lathe(flat.walnut, ORIGIN, profile(0.232, 0.06, 0.226, 0.14), 10),
    ...lathe(flat[scarf], ORIGIN, profile(0.14, 0.45, 0.2, 0.5, 0.19, 0.56, 0.1, 0.59)),
  ];
  return drawn([...stretched(clothes, [1, 0.8, 1]), ...block(flat[scarf], [0.07, 0.18, 0.3], [0.08, 0.03, 0.2])]);
}

/** A buckle; and as the back is what its player sees, a pack and a bedroll. */
export const gear = (): Shape =>
  drawn([
    ...block(flat.gold, [0, 0.175, 0.055], [0.09, 0.03, 0.09]),
    ...ball(flat.oak, [0, -0.21, 0.26], [0.17, 0.11, 0.17]),
    ...block(flat.gold, [0, -0.305, 0.23], [0.045, 0.02, 0.06]),
    ...ball(flat.linen, [0, -0.23, 0.44], [0.22, 0.07, 0.07]),
  ]);

const limb = (finish: Finish, length: number, top: number, bottom: number): Face[] =>
  lathe(finish, ORIGIN, profile(0, -length - bottom / 2, bottom, -length, top, -0.01, 0, top * 0.8), 7);

export const upperArm = ({ tunic }: Look): Shape => drawn(limb(flat[tunic], UPPER_ARM_METERS, 0.085, 0.07));

export const forearm = (skin: ColorName): Shape =>
  drawn([...limb(flat.linen, FOREARM_METERS - 0.05, 0.06, 0.06), ...ball(flat[skin], [0, 0, -FOREARM_METERS], 0.068)]);

export const thigh = (): Shape => drawn(limb(flat.navy, THIGH_METERS, 0.105, 0.082));

export const shin = (): Shape =>
  drawn([
    ...limb(flat.navy, SHIN_METERS / 2, 0.08, 0.07),
    ...lathe(flat.leather, [0, 0, -SHIN_METERS], profile(0.075, -0.03, 0.08, 0.15, 0.102, 0.23, 0, 0.23), 7),
  ]);

export const foot = (): Shape => drawn(moved(ball(flat.leather, ORIGIN, [0.09, 0.155, 0.07]), [0, 0.05, -0.025]));
