import { times } from '@portalspace/space';
import { drawn, type Face, moved, type Shape, stretched, turned } from '@portalspace/kit/mesh/faces';
import { ball, block, lathe, type Profile, profile } from '@portalspace/kit/mesh/solids';
import type { Finish } from '@portalspace/kit/paint/materials';
import { type ColorName, flat } from '@portalspace/kit/paint/swatches';
import { bothSides, ORIGIN } from '@portalspace/kit/props/parts';
import { BEARING, EMPTY_HANDED } from './manners.ts';
import { pitch, type Puppet } from './puppet.ts';
import { FOREARM_METERS, inPartOrder, SHIN_METERS, THIGH_METERS, UPPER_ARM_METERS } from './skeleton.ts';

export interface Look {
  skin: ColorName;
  tunic: ColorName;
  /** The hem and the collar. */
  trim: ColorName;
  /** Of the forearms. Default linen. */
  cuffs?: ColorName;
  /** Default navy, or under a long skirt the tunic's colour. */
  legs?: ColorName;
  long?: boolean;
  /** Metres added to the waist's radius. */
  paunch?: number;
  /** Default 1. */
  headScale?: number;
  /** Hair, beard and hat, about the neck. */
  hair: Face[][];
  /** These are about the hips. */
  chest?: Face[][];
  skirt?: Face[][];
  /** Modelled upright, about the grip. It is in the left hand, which is then kept level. */
  held?: Face[][];
}

/** Round clothes are flattened from front to back. */
export const garment = (finish: Finish, outline: Profile): Face[] =>
  stretched(lathe(finish, ORIGIN, outline, 10), [1, 0.84, 1]);

/** The faces that look ahead (`side` 1) or back (−1) by more than a cosine: a bib, an apron, a cloak. */
export const facing = (side: number, cosine: number, faces: Face[]): Face[] =>
  faces.filter(({ corners }) => {
    const [east, north] = corners.reduce(([x, y], { position }) => [x + position[0], y + position[1]], [0, 0]);
    return side * north > cosine * Math.sqrt(east * east + north * north);
  });

/** Cloth that is seen from both sides. */
export const lined = (faces: Face[]): Face[] => [
  ...faces,
  ...faces.map(({ material, corners }) => ({
    material,
    corners: corners.toReversed().map((corner) => ({ ...corner, normal: times(corner.normal, -1) })),
  })),
];

/** From upright to the way a hand holds it: pointing ahead when the arm hangs, and up when the forearm is level. */
export const gripped = (faces: Face[]): Face[] => turned(faces, pitch(-90));

/** The outline of the torso from belt to collar, or of something worn `over` it. */
export const chestOutline = (paunch = 0, over = 0): Profile =>
  profile(0.215 + paunch + over, 0.06, 0.225 + paunch + over, 0.2, 0.235 + over, 0.36, 0.19 + over, 0.49);

/** The same for the skirt, from its hem up. */
export function skirtOutline({ long, paunch = 0 }: Pick<Look, 'long' | 'paunch'>, over = 0): Profile {
  const hem = long ? profile(0.37 + paunch / 2 + over, -0.56, 0.3 + paunch + over, -0.2) : [];
  return [...hem, ...profile(0.28 + paunch + over, -0.14, 0.215 + paunch + over, 0.1)];
}

const SMILE = profile(0, -0.034, 0.036, -0.024, 0.056, 0, 0, -0.004);

export const face = (skin: Finish): Face[] => [
  ...ball(skin, [0, 0.01, 0.2], [0.215, 0.205, 0.205], 10),
  ...ball(skin, [0, 0.21, 0.165], 0.03, 4),
  ...moved(stretched(lathe(flat.wine, ORIGIN, SMILE, 8), [1, 0.4, 1]), [0, 0.176, 0.118]),
  ...bothSides((side) => [
    ...block(flat.black, [0.078 * side, 0.188, 0.2], [0.046, 0.022, 0.01]),
    ...ball(flat.blush, [0.125 * side, 0.158, 0.145], [0.035, 0.02, 0.024], 4),
    ...ball(skin, [0.215 * side, 0.02, 0.18], [0.03, 0.035, 0.05], 4),
  ]),
];

export const eyes = (): Face[] =>
  bothSides((side) => [
    ...ball(flat.black, [0.078 * side, 0.192, 0.21], [0.027, 0.017, 0.038]),
    ...block(flat.white, [0.078 * side + 0.007, 0.206, 0.218], [0.012, 0.006, 0.014]),
  ]);

function torso({ tunic, trim, paunch = 0, chest = [] }: Look): Face[] {
  return [
    ...garment(flat[tunic], [[0.19 + paunch, -0.02], ...chestOutline(paunch), [0, 0.54]]),
    ...garment(flat.walnut, profile(0.238 + paunch, 0.05, 0.234 + paunch, 0.13, 0.2 + paunch, 0.14)),
    ...garment(flat[trim], profile(0.14, 0.45, 0.2, 0.5, 0.19, 0.56, 0.1, 0.59)),
    ...chest.flat(),
  ];
}

function hips(look: Look): Face[] {
  const outline = skirtOutline(look);
  const [radius, hem] = outline[0];
  return [
    ...garment(flat[look.tunic], [[0, hem + 0.04], ...outline]),
    ...garment(flat[look.trim], profile(radius + 0.007, hem - 0.005, radius - 0.006, hem + 0.05)),
    ...(look.skirt ?? []).flat(),
  ];
}

export const limb = (finish: Finish, length: number, top: number, bottom: number): Face[] =>
  lathe(finish, ORIGIN, profile(0, -length - bottom / 2, bottom, -length, top, -0.01, 0, top * 0.8), 7);

const leg = (hose: Finish): Face[][] => [
  limb(hose, THIGH_METERS, 0.105, 0.082),
  [
    ...limb(hose, SHIN_METERS / 2, 0.08, 0.07),
    ...lathe(flat.leather, [0, 0, -SHIN_METERS], profile(0.075, -0.03, 0.08, 0.15, 0.102, 0.23, 0, 0.23), 7),
  ],
  moved(ball(flat.leather, ORIGIN, [0.09, 0.155, 0.07]), [0, 0.05, -0.025]),
];

export function person(look: Look): Required<Omit<Puppet, 'fields'>> {
  const { skin, tunic, cuffs = 'linen', legs = look.long ? tunic : 'navy', headScale = 1, held } = look;
  const onNeck = (faces: Face[]): Shape => drawn(stretched(faces, [headScale, headScale, headScale]));
  const sleeve = [
    limb(flat[tunic], UPPER_ARM_METERS, 0.085, 0.07),
    limb(flat[cuffs], FOREARM_METERS - 0.05, 0.06, 0.06),
  ];
  const [arm, hose] = [sleeve.map(drawn), leg(flat[legs]).map(drawn)];
  const fist = drawn(ball(flat[skin], ORIGIN, 0.068));
  return {
    parts: inPartOrder({
      hips: drawn(hips(look)),
      torso: drawn(torso(look)),
      head: onNeck(face(flat[skin])),
      eyes: onNeck(eyes()),
      hair: onNeck(look.hair.flat()),
      legs: [hose, hose],
      arms: [
        [...arm, held ? drawn([...fist.faces, ...gripped(held.flat())]) : fist],
        [...arm, fist],
      ],
    }),
    repertoire: held ? BEARING : EMPTY_HANDED,
    column: { radius: 0.4, height: 1.8 },
  };
}
