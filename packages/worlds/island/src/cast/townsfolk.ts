import { polar, repeat } from '@portalspace/kit/maths';
import { type Face, moved } from '@portalspace/kit/mesh/faces';
import { ball, beam, block, drum, profile } from '@portalspace/kit/mesh/solids';
import { type ColorName, flat, glowing } from '@portalspace/kit/paint/swatches';
import { bothSides, jar } from '@portalspace/kit/props/parts';
import { chestOutline, facing, garment, lined, type Look, person, skirtOutline } from './body.ts';
import {
  beard,
  braids,
  brows,
  buns,
  feather,
  felt,
  fringe,
  hat,
  mop,
  moustache,
  spectacles,
  strawHat,
} from './headwear.ts';
import { resized } from './manners.ts';
import type { Puppet } from './puppet.ts';
import {
  fishingRod,
  flask,
  hammer,
  loaves,
  pinwheel,
  pitchfork,
  purse,
  scroll,
  spear,
  sunStaff,
  tankard,
  yarnBasket,
} from './tools.ts';

/** A panel down the front: three tenths of the way round, or with `narrow`, one. */
const panelled = (faces: Face[], narrow: boolean): Face[] => facing(1, narrow ? 0.95 : 0.6, faces);
const bib = (color: ColorName, paunch = 0, narrow = false): Face[] =>
  panelled(garment(flat[color], chestOutline(paunch, 0.012)), narrow);
const apron = (color: ColorName, paunch = 0, narrow = false): Face[] =>
  lined(panelled(garment(flat[color], skirtOutline({ long: true, paunch }, 0.018)), narrow));
const shawl = (color: ColorName): Face[] => garment(flat[color], profile(0, 0.3, 0.37, 0.31, 0.345, 0.46, 0.16, 0.56));

function mayor(): Look {
  const link = (i: number): Face[] => {
    const [x, down] = polar(30 * i - 75, 0.15);
    return ball(flat.gold, [x, 0.17 + 0.36 * down, 0.47 - down], 0.028, 4);
  };
  return {
    skin: 'peach',
    tunic: 'wine',
    trim: 'white',
    cuffs: 'wine',
    legs: 'black',
    paunch: 0.07,
    hair: [
      fringe('white'),
      moustache('white'),
      brows('white'),
      hat(
        felt('black', profile(0, 0, 0.29, 0, 0.18, 0.03, 0.2, 0.33, 0, 0.33)),
        felt('gold', profile(0.186, 0.03, 0.191, 0.1)),
      ),
    ],
    chest: [bib('straw', 0.07, true), ...repeat(6, link), ball(flat.gold, [0, 0.25, 0.26], [0.065, 0.025, 0.065])],
    held: scroll(),
  };
}

const innkeeper = (): Look => ({
  skin: 'peach',
  tunic: 'moss',
  trim: 'linen',
  long: true,
  paunch: 0.035,
  hair: [mop('clay'), ball(flat.clay, [0, -0.1, 0.47], 0.12), ball(flat.linen, [0, -0.08, 0.41], [0.135, 0.135, 0.04])],
  chest: [bib('linen', 0.035)],
  skirt: [apron('linen', 0.035)],
  held: tankard(),
});

const smith = (): Look => ({
  skin: 'peach',
  tunic: 'steel',
  trim: 'red',
  cuffs: 'peach',
  legs: 'iron',
  paunch: 0.03,
  hair: [beard('black', 0.16), brows('black'), hat(felt('red', profile(0.2, -0.035, 0.165, 0.03)))],
  chest: [bib('leather', 0.03), bothSides((side) => ball(flat.steel, [0.25 * side, 0, 0.42], 0.115))],
  skirt: [apron('leather', 0.03), beam(flat.iron, [0.1, 0.25, 0.02], [0.14, 0.31, -0.3], 0.035)],
  held: hammer(),
});

const baker = (): Look => ({
  skin: 'tan',
  tunic: 'sky',
  trim: 'red',
  cuffs: 'white',
  legs: 'oak',
  paunch: 0.06,
  hair: [
    mop('walnut'),
    hat(
      felt('white', profile(0, 0, 0.205, 0, 0.19, 0.16)),
      ...repeat(5, (i) => ball(flat.white, polar(72 * i, 0.12, 0.23), 0.135)),
    ),
  ],
  chest: [bib('white', 0.06)],
  skirt: [apron('white', 0.06)],
  held: loaves(),
});

const apothecary = (): Look => ({
  skin: 'peach',
  tunic: 'violet',
  trim: 'teal',
  cuffs: 'violet',
  long: true,
  hair: [
    mop('steel'),
    spectacles(),
    hat(
      felt('violet', profile(0, 0, 0.35, -0.01, 0.19, 0.05, 0.09, 0.28, 0, 0.5)),
      felt('teal', profile(0.2, 0.045, 0.17, 0.11)),
      ball(glowing.flame, [0, 0.175, 0.08], 0.035, 4),
    ),
  ],
  chest: [shawl('teal')],
  skirt: (['red', 'gold', 'green'] as const).map((color, i) => jar(color, polar(24 * i + 10, 0.25, -0.1), 0.13)),
  held: [moved(flask('green'), [0, 0.02, 0.05])],
});

const guard = (): Look => ({
  skin: 'umber',
  tunic: 'steel',
  trim: 'iron',
  cuffs: 'iron',
  legs: 'navy',
  hair: [
    fringe('black'),
    brows('black'),
    hat(
      felt('steel', profile(0, 0, 0.32, -0.04, 0.22, 0.02, 0.19, 0.13, 0.1, 0.2, 0, 0.22)),
      ball(flat.red, [0, -0.05, 0.25], [0.035, 0.16, 0.09]),
    ),
  ],
  chest: [
    bib('blue'),
    facing(-1, 0.6, garment(flat.blue, chestOutline(0, 0.012))),
    ball(flat.gold, [0, 0.195, 0.3], [0.07, 0.02, 0.09], 4),
    bothSides((side) => ball(flat.steel, [0.26 * side, 0, 0.45], [0.125, 0.115, 0.085])),
  ],
  skirt: [apron('blue', 0, true)],
  held: spear(),
});

const priest = (): Look => ({
  skin: 'tan',
  tunic: 'white',
  trim: 'gold',
  cuffs: 'white',
  long: true,
  hair: [
    fringe('linen'),
    beard('linen', 0.3),
    brows('linen'),
    hat(felt('wine', profile(0.15, 0.02, 0.11, 0.075, 0, 0.1))),
  ],
  chest: [bib('gold', 0, true), shawl('wine')],
  skirt: [apron('gold', 0, true)],
  held: sunStaff(),
});

const farmer = (): Look => ({
  skin: 'peach',
  tunic: 'red',
  trim: 'straw',
  cuffs: 'peach',
  legs: 'blue',
  hair: [
    mop('oak'),
    beard('oak', 0.08),
    strawHat('moss', 0.4),
    beam(flat.straw, [0.03, 0.2, 0.1], [0.2, 0.33, 0.15], 0.014),
  ],
  chest: [
    garment(flat.blue, chestOutline(0, 0.012).slice(0, 3)),
    bothSides((side) => ball(flat.gold, [0.09 * side, 0.2, 0.33], 0.022, 4)),
  ],
  skirt: [garment(flat.blue, skirtOutline({}, 0.014))],
  held: pitchfork(),
});

const fisher = (): Look => ({
  skin: 'umber',
  tunic: 'navy',
  trim: 'white',
  cuffs: 'navy',
  legs: 'gold',
  hair: [mop('steel'), brows('steel'), hat(felt('gold', profile(0, 0, 0.31, -0.06, 0.22, 0.03, 0.18, 0.14, 0, 0.18)))],
  chest: [0.19, 0.27, 0.35].map((z) => garment(flat.white, profile(0.215 + z / 14, z, 0.217 + z / 14, z + 0.035))),
  skirt: [drum(flat.pine, [0.12, -0.27, -0.2], 0.12, 0.24)],
  held: fishingRod(),
});

const weaver = (): Look => ({
  skin: 'tan',
  tunic: 'rose',
  trim: 'wine',
  long: true,
  hair: [mop('black'), braids('black', 'gold'), ball(flat.gold, [0.17, 0.1, 0.36], 0.05, 5)],
  chest: [shawl('linen')],
  skirt: (['gold', 'teal'] as const).map((color, i) =>
    garment(flat[color], profile(0.358 - 0.017 * i, -0.47 + 0.09 * i, 0.35 - 0.017 * i, -0.43 + 0.09 * i)),
  ),
  held: yarnBasket(),
});

const merchant = (): Look => ({
  skin: 'tan',
  tunic: 'teal',
  trim: 'gold',
  cuffs: 'gold',
  legs: 'wine',
  paunch: 0.04,
  hair: [
    mop('black'),
    moustache('black'),
    hat(
      felt('orange', profile(0, 0, 0.21, 0, 0.3, 0.08, 0.25, 0.16, 0, 0.19)),
      feather('white', 0.2),
      ball(glowing.crystal, [0, 0.27, 0.07], 0.035, 4),
    ),
  ],
  chest: [
    bib('wine', 0.04, true),
    block(flat.oak, [0, -0.33, 0.05], [0.48, 0.28, 0.55]),
    ball(flat.red, [0, -0.35, 0.68], [0.34, 0.1, 0.1]),
    bothSides((side) => jar(side < 0 ? 'clay' : 'steel', [0.31 * side, -0.34, 0.15], 0.22)),
  ],
  held: [moved(purse('wine'), [0, 0.02, 0.05])],
});

const child = (): Look => ({
  skin: 'peach',
  tunic: 'orange',
  trim: 'white',
  cuffs: 'peach',
  legs: 'green',
  headScale: 1.25,
  hair: [mop('straw'), buns('straw')],
  held: pinwheel(),
});

const LOOKS = { mayor, innkeeper, smith, baker, apothecary, guard, priest, farmer, fisher, weaver, merchant };

export const TOWNSFOLK: Record<string, () => Puppet> = {
  ...Object.fromEntries(Object.entries(LOOKS).map(([name, look]) => [name, () => person(look())])),
  child: () => resized(person(child()), 0.64),
};
