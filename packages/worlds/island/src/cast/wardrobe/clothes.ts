// Tops, legwear and gloves. A top is the whole torso and both arms, and legwear the whole of the legs.
import type { BundledItem } from '@portalspace/space';
import { repeat } from '@portalspace/kit/maths';
import { type Face, moved, stretched } from '@portalspace/kit/mesh/faces';
import { ball, block, lathe, profile } from '@portalspace/kit/mesh/solids';
import type { Finish } from '@portalspace/kit/paint/materials';
import { flat } from '@portalspace/kit/paint/swatches';
import { bothSides, ORIGIN } from '@portalspace/kit/props/parts';
import { chestOutline, facing, garment, limb, lined, skirtOutline } from '../body.ts';
import { FOREARM_METERS, SHIN_METERS, THIGH_METERS, UPPER_ARM_METERS } from '../skeleton.ts';
import { gear } from '../villagers.ts';
import { type Covering, dye, type Piece, type Wearer } from './pieces.ts';

const trunk = (finish: Finish, paunch: number): Face[] =>
  garment(finish, [[0.19 + paunch, -0.02], ...chestOutline(paunch), [0, 0.54]]);
const belt = (finish: Finish, paunch: number): Face[] =>
  garment(finish, profile(0.238 + paunch, 0.05, 0.234 + paunch, 0.13, 0.2 + paunch, 0.14));
const collar = (finish: Finish): Face[] => garment(finish, profile(0.14, 0.45, 0.2, 0.5, 0.19, 0.56, 0.1, 0.59));
const neck = (): Face[] => lathe(dye.skin, ORIGIN, profile(0.09, 0.5, 0.08, 0.6), 7);
const over = (finish: Finish, paunch: number): Face[] => garment(finish, chestOutline(paunch, 0.012));
const tube = (finish: Finish, ...outline: number[]): Face[] => lathe(finish, ORIGIN, profile(...outline), 7);

/** A ring round the chest, between two heights. */
function hoop(finish: Finish, paunch: number, low: number, high: number): Face[] {
  const radiusAt = (z: number): number => {
    const outline = chestOutline(paunch, 0.006);
    const next = outline.findIndex(([, height]) => height >= z);
    const [[from, bottom], [to, top]] = [outline[next - 1], outline[next]];
    return from + ((to - from) * (z - bottom)) / (top - bottom);
  };
  return garment(finish, profile(radiusAt(low), low, radiusAt(high), high));
}

const buttons = (paunch: number): Face[][] =>
  [0.17, 0.26, 0.35].map((z) => ball(flat.gold, [0, 0.2 + 0.84 * paunch * Math.min(1, (0.36 - z) / 0.16), z], 0.02, 4));

function skirt(finish: Finish, hem: Finish, paunch: number, long = false): Face[][] {
  const outline = skirtOutline({ long, paunch });
  const [radius, z] = outline[0];
  return [
    garment(finish, [[0, z + 0.04], ...outline]),
    garment(hem, profile(radius + 0.007, z - 0.005, radius - 0.006, z + 0.05)),
  ];
}

const sleeves = (upper: Finish, lower: Finish): Required<Pick<Covering, 'upperArm' | 'forearm'>> => ({
  upperArm: [limb(upper, UPPER_ARM_METERS, 0.085, 0.07)],
  forearm: [limb(lower, FOREARM_METERS - (lower === dye.skin ? 0.01 : 0.05), 0.06, 0.06)],
});

const tunic = ({ paunch }: Wearer, ...extras: Face[][]): Covering => ({
  ...sleeves(dye.top, flat.linen),
  torso: [trunk(dye.top, paunch), belt(flat.walnut, paunch), collar(dye.trim), ...extras],
  hips: skirt(dye.top, dye.trim, paunch),
});

const buckle = (paunch: number): Face[] => block(flat.gold, [0, 0.195 + 0.84 * paunch, 0.045], [0.09, 0.03, 0.09]);

function cape(paunch: number): Face[] {
  const outline = profile(0.44 + paunch, -0.42, 0.36 + paunch, 0, 0.31 + paunch / 2, 0.34, 0.22, 0.53);
  return lined(facing(-1, 0.25, stretched(lathe(dye.trim, [0, -0.03, 0], outline, 14), [1, 0.9, 1])));
}

export const TOPS: Record<BundledItem<'top'>, Piece> = {
  traveller(wearer) {
    const [scarf, , ...pack] = gear(dye.trim);
    return tunic(wearer, scarf, buckle(wearer.paunch), ...pack);
  },
  tunic: (wearer) => tunic(wearer, buckle(wearer.paunch)),
  waistcoat: ({ paunch }) => ({
    ...sleeves(flat.white, flat.white),
    torso: [
      trunk(flat.white, paunch),
      garment(dye.top, profile(0.225 + paunch, -0.03, 0.228 + paunch, 0.06)),
      garment(dye.top, chestOutline(paunch, 0.012).slice(0, 3)),
      facing(-1, -0.9, over(dye.top, paunch)),
      collar(flat.white),
      ...buttons(paunch + 0.005),
      bothSides((side) => ball(dye.trim, [0.05 * side, 0.175, 0.47], [0.055, 0.025, 0.038], 4)),
    ],
  }),
  jersey: ({ paunch }) => ({
    upperArm: [...sleeves(dye.top, dye.top).upperArm, tube(dye.trim, 0.08, -0.16, 0.084, -0.1)],
    forearm: [...sleeves(dye.top, dye.top).forearm, tube(dye.trim, 0.066, -0.2, 0.066, -0.14)],
    torso: [
      trunk(dye.top, paunch),
      garment(dye.top, profile(0.2 + paunch, -0.05, 0.228 + paunch, -0.03, 0.22 + paunch, 0.06)),
      ...[0.1, 0.205, 0.31].map((z) => hoop(dye.trim, paunch, z, z + 0.05)),
      garment(dye.top, profile(0.14, 0.48, 0.15, 0.57, 0.1, 0.59)),
    ],
  }),
  overalls: ({ paunch }) => ({
    ...sleeves(dye.trim, dye.skin),
    torso: [
      trunk(dye.trim, paunch),
      neck(),
      garment(dye.top, [[0.22 + paunch, -0.04], ...chestOutline(paunch, 0.012).slice(0, 2)]),
      ...[1, -1].map((side) => facing(side, 0.6, garment(dye.top, chestOutline(paunch, 0.012).slice(1, 3)))),
      bothSides((side) => [
        ...ball(dye.top, [0.125 * side, 0, 0.37], [0.035, 0.2, 0.175], 8),
        ...ball(flat.gold, [0.11 * side, 0.185, 0.335], 0.024, 4),
      ]),
    ],
  }),
  gown: ({ paunch }) => ({
    upperArm: [limb(dye.skin, UPPER_ARM_METERS, 0.065, 0.06), ball(dye.top, [0, 0, -0.03], [0.11, 0.11, 0.115])],
    forearm: sleeves(dye.skin, dye.skin).forearm,
    torso: [
      trunk(dye.top, paunch),
      neck(),
      belt(dye.trim, paunch),
      garment(dye.trim, profile(0.205, 0.47, 0.13, 0.525)),
      bothSides((side) => ball(dye.trim, [0.08 * side, -0.22 - 0.84 * paunch, 0.1], [0.085, 0.04, 0.06], 5)),
    ],
    hips: skirt(dye.top, dye.trim, paunch, true),
  }),
  apron: ({ paunch }) => ({
    ...sleeves(dye.top, dye.skin),
    torso: [trunk(dye.top, paunch), belt(dye.trim, paunch), collar(flat.white), facing(1, 0.6, over(dye.trim, paunch))],
    hips: [
      ...skirt(dye.top, dye.top, paunch),
      lined(facing(1, 0.6, garment(dye.trim, skirtOutline({ long: true, paunch }, 0.018)))),
    ],
  }),
  robe: ({ paunch }) => ({
    upperArm: sleeves(dye.top, dye.top).upperArm,
    forearm: [tube(dye.top, 0, -0.15, 0.105, -0.19, 0.068, 0, 0, 0.05), tube(dye.trim, 0.11, -0.195, 0.1, -0.15)],
    torso: [
      trunk(dye.top, paunch),
      belt(flat.straw, paunch),
      garment(dye.trim, profile(0, 0.3, 0.37, 0.31, 0.345, 0.46, 0.16, 0.56)),
    ],
    hips: [
      ...skirt(dye.top, dye.trim, paunch, true),
      facing(1, 0.95, garment(dye.trim, skirtOutline({ long: true, paunch }, 0.012))),
    ],
  }),
  cloak: (wearer) =>
    tunic(
      wearer,
      buckle(wearer.paunch),
      cape(wearer.paunch),
      garment(dye.trim, profile(0, 0.4, 0.34, 0.4, 0.31, 0.49, 0.16, 0.56)),
      ball(flat.gold, [0, 0.27, 0.455], [0.04, 0.025, 0.04]),
    ),
  armour: ({ paunch }) => ({
    upperArm: [...sleeves(flat.iron, flat.iron).upperArm, ball(flat.steel, [0, 0, 0.01], [0.13, 0.125, 0.1])],
    forearm: [...sleeves(flat.steel, flat.steel).forearm, ball(flat.steel, ORIGIN, 0.08)],
    torso: [
      trunk(flat.steel, paunch),
      belt(flat.walnut, paunch),
      collar(flat.iron),
      ...[1, -1].map((side) => facing(side, 0.6, over(dye.top, paunch))),
      ball(dye.trim, [0, 0.2 + 0.35 * paunch, 0.3], [0.07, 0.025, 0.09], 4),
    ],
    hips: [
      ...skirt(flat.steel, flat.iron, paunch),
      ...[1, -1].map((side) =>
        lined(facing(side, 0.95, garment(dye.top, skirtOutline({ long: true, paunch }, 0.018)))),
      ),
    ],
  }),
};

/** The others end at the waist. */
export const SKIRTED_TOPS: readonly string[] = ['traveller', 'tunic', 'gown', 'apron', 'robe', 'cloak', 'armour'];

/** With no top, or under one that is a model of its own. */
export const undershirt: Piece = ({ paunch }) => ({
  upperArm: [limb(dye.skin, UPPER_ARM_METERS, 0.07, 0.062)],
  forearm: sleeves(dye.skin, dye.skin).forearm,
  torso: [trunk(flat.linen, paunch), neck()],
});

const seat = (finish: Finish, { paunch, isSkirted }: Wearer): Face[][] =>
  isSkirted
    ? []
    : [garment(finish, profile(0, -0.15, 0.2 + paunch / 2, -0.12, 0.218 + paunch, -0.03, 0.2 + paunch, 0.06))];
const thigh = (finish: Finish): Face[] => limb(finish, THIGH_METERS, 0.105, 0.082);
const calf = (finish: Finish): Face[] => limb(finish, SHIN_METERS, 0.08, 0.06);
const shoe = (finish: Finish): Face[] => moved(ball(finish, ORIGIN, [0.09, 0.155, 0.07]), [0, 0.05, -0.025]);
const bootleg = (finish: Finish): Face[] =>
  lathe(finish, [0, 0, -SHIN_METERS], profile(0.075, -0.03, 0.08, 0.15, 0.102, 0.23, 0, 0.23), 7);

const shorts = (finish: Finish, wearer: Wearer): Covering => ({
  hips: seat(finish, wearer),
  thigh: [limb(dye.skin, THIGH_METERS, 0.09, 0.078), tube(finish, 0, -0.24, 0.112, -0.25, 0.11, -0.01, 0, 0.08)],
  shin: [calf(dye.skin)],
});

export const LEGWEAR: Record<BundledItem<'legs'>, Piece> = {
  boots: (wearer) => ({
    hips: seat(dye.legs, wearer),
    thigh: [thigh(dye.legs)],
    shin: [limb(dye.legs, SHIN_METERS / 2, 0.08, 0.07), bootleg(flat.leather)],
    foot: [shoe(flat.leather)],
  }),
  trousers: (wearer) => ({
    hips: seat(dye.legs, wearer),
    thigh: [thigh(dye.legs)],
    shin: [tube(dye.legs, 0, -0.31, 0.095, -0.32, 0.082, -0.01, 0, 0.065)],
    foot: [shoe(flat.black)],
  }),
  shorts: (wearer) => ({
    ...shorts(dye.legs, wearer),
    shin: [calf(dye.skin), tube(flat.white, 0.068, -0.35, 0.076, -0.22, 0, -0.21)],
    foot: [shoe(flat.oak)],
  }),
  stockings: (wearer) => ({
    hips: seat(dye.legs, wearer),
    thigh: [thigh(dye.legs), tube(dye.legs, 0.085, -0.38, 0.122, -0.28, 0.105, -0.1)],
    shin: [
      calf(flat.white),
      ...repeat(3, (i) => tube(dye.trim, 0.077 - 0.005 * i, -0.13 - 0.085 * i, 0.08 - 0.005 * i, -0.09 - 0.085 * i)),
    ],
    foot: [shoe(flat.black), block(flat.gold, [0, 0.11, 0.025], [0.06, 0.05, 0.02])],
  }),
  skirt: ({ paunch }) => ({
    hips: [garment(dye.legs, profile(0, -0.3, 0.325 + paunch / 2, -0.34, 0.27 + paunch, -0.14, 0.2 + paunch, 0.08))],
    thigh: [limb(dye.skin, THIGH_METERS, 0.09, 0.078)],
    shin: [calf(dye.skin)],
    foot: [shoe(dye.legs)],
  }),
  greaves: (wearer) => ({
    hips: seat(dye.legs, wearer),
    thigh: [thigh(dye.legs)],
    shin: [calf(flat.iron), bootleg(flat.steel), ball(flat.steel, [0, 0.03, -0.01], 0.092)],
    foot: [shoe(flat.steel)],
  }),
};

/** With no legwear, or under any that is a model of its own. */
export const underpants: Piece = (wearer) => ({ ...shorts(flat.linen, wearer), foot: [shoe(dye.skin)] });

const fist = (finish: Finish, radius: number): Face[] => ball(finish, ORIGIN, radius);
export const bareHands: Piece = () => ({ hand: [fist(dye.skin, 0.068)] });

export const GLOVES: Record<BundledItem<'hands'>, Piece> = {
  gloves: () => ({ hand: [fist(dye.hands, 0.072), tube(dye.hands, 0.06, 0.02, 0.085, 0.12, 0, 0.11)] }),
  mittens: () => ({
    hand: [
      ball(dye.hands, [0, 0, -0.015], [0.076, 0.088, 0.1]),
      ball(dye.hands, [0, 0.08, 0.005], 0.038, 5),
      ball(flat.white, [0, 0, 0.075], [0.092, 0.092, 0.04]),
    ],
  }),
  bracers: () => ({
    hand: [fist(dye.skin, 0.068)],
    forearm: [tube(dye.hands, 0.07, -0.2, 0.078, -0.06, 0, -0.05), tube(flat.gold, 0.078, -0.145, 0.08, -0.12)],
  }),
  gauntlets: () => ({
    hand: [
      fist(flat.steel, 0.08),
      tube(flat.steel, 0.065, 0.03, 0.098, 0.14, 0, 0.12),
      tube(dye.hands, 0.093, 0.115, 0.104, 0.145),
    ],
  }),
};
