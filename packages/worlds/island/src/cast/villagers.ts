import type { Face } from '@portalspace/kit/mesh/faces';
import { ball, block } from '@portalspace/kit/mesh/solids';
import type { Finish } from '@portalspace/kit/paint/materials';
import { type ColorName, flat } from '@portalspace/kit/paint/swatches';
import { person } from './body.ts';
import { buns, featheredCap, mop, strawHat } from './headwear.ts';
import type { Puppet } from './puppet.ts';

const HEADWEAR = {
  cap: (tunic: ColorName, scarf: ColorName): Face[] => featheredCap(tunic, scarf),
  straw: (tunic: ColorName): Face[] => strawHat(tunic),
  buns: (_tunic: ColorName, _scarf: ColorName, hair: ColorName): Face[] => buns(hair),
};

/** A scarf and a buckle; and as the back is what its player sees, a pack and a bedroll. */
export const gear = (scarf: Finish): Face[][] => [
  block(scarf, [0.07, 0.185, 0.3], [0.08, 0.03, 0.2]),
  block(flat.gold, [0, 0.195, 0.045], [0.09, 0.03, 0.09]),
  ball(flat.oak, [0, -0.21, 0.26], [0.17, 0.11, 0.17]),
  block(flat.gold, [0, -0.305, 0.23], [0.045, 0.02, 0.06]),
  ball(flat.linen, [0, -0.23, 0.44], [0.22, 0.07, 0.07]),
];

const villager =
  (tunic: ColorName, trim: ColorName, skin: ColorName, hair: ColorName, headwear: keyof typeof HEADWEAR) =>
  (): Puppet => ({
    ...person({ tunic, trim, skin, hair: [mop(hair), HEADWEAR[headwear](tunic, trim, hair)], chest: gear(flat[trim]) }),
    column: undefined,
    fields: {
      spheres: [0.475, 1.35].map((z) => ({ center: [0, 0, z], radius: 0.48 })),
      height: 1.835,
      radius: 0.48,
      stepUp: 0.6,
      stepDown: 1.5,
    },
  });

/** The players' avatars. */
export const VILLAGERS = {
  villager: villager('blue', 'gold', 'peach', 'leather', 'cap'),
  'villager-red': villager('red', 'linen', 'tan', 'black', 'buns'),
  'villager-green': villager('green', 'red', 'umber', 'black', 'cap'),
  'villager-gold': villager('gold', 'teal', 'peach', 'clay', 'buns'),
  'villager-violet': villager('violet', 'straw', 'tan', 'walnut', 'cap'),
  'villager-teal': villager('teal', 'orange', 'peach', 'oak', 'straw'),
  'villager-orange': villager('orange', 'white', 'umber', 'black', 'straw'),
  'villager-rose': villager('rose', 'wine', 'peach', 'straw', 'buns'),
};
