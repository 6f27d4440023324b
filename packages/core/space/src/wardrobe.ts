// The names of what the bundled figure can wear. `worlds/island` has the shapes.

/** An item travels as its place in its list, so new ones go at the end. */
export const BUNDLED_WARDROBE = {
  body: ['classic', 'slender', 'stout', 'freckled', 'bright-eyed', 'bearded', 'moustached', 'elfin'],
  hair: ['mop', 'buns', 'braids', 'ponytail', 'bob', 'long', 'curls', 'spikes', 'topknot', 'mohawk', 'balding'],
  top: ['traveller', 'tunic', 'waistcoat', 'jersey', 'overalls', 'gown', 'apron', 'robe', 'cloak', 'armour'],
  legs: ['boots', 'trousers', 'shorts', 'stockings', 'skirt', 'greaves'],
  hat: [
    'feathered-cap',
    'straw-hat',
    'beret',
    'bobble-hat',
    'headband',
    'top-hat',
    'wizard-hat',
    'toque',
    'helmet',
    'horned-helm',
    'wreath',
    'cat-ears',
  ],
  hands: ['gloves', 'mittens', 'bracers', 'gauntlets'],
} as const;

export type BundledItem<Slot extends keyof typeof BUNDLED_WARDROBE> = (typeof BUNDLED_WARDROBE)[Slot][number];

const [PEACH, TAN, UMBER] = [0xf2c29b, 0xc08a5a, 0x83522f];
const HEADS = {
  cap: { hair: 'mop', hat: 'feathered-cap' },
  straw: { hair: 'mop', hat: 'straw-hat' },
  buns: { hair: 'buns', hat: 'none' },
};

interface VillagerOutfit extends Record<keyof typeof BUNDLED_WARDROBE, string> {
  colors: Record<'skin' | 'hair' | 'top' | 'trim' | 'legs' | 'hat' | 'hands', number>;
}

const villager = (top: number, trim: number, skin: number, hair: number, head: keyof typeof HEADS): VillagerOutfit => ({
  body: 'classic',
  top: 'traveller',
  legs: 'boots',
  hands: 'none',
  ...HEADS[head],
  colors: { skin, hair, top, trim, legs: 0x3a4260, hat: top, hands: 0x6f4529 },
});

/** The outfit that each of the bundled avatars looks to be wearing, by its model's name. */
export const VILLAGER_OUTFITS: ReadonlyMap<string, VillagerOutfit> = new Map([
  ['bundled:villager', villager(0x3f6fba, 0xeab43a, PEACH, 0x6f4529, 'cap')],
  ['bundled:villager-red', villager(0xc4443a, 0xf0e6cf, TAN, 0x2a2428, 'buns')],
  ['bundled:villager-green', villager(0x5c9a48, 0xc4443a, UMBER, 0x2a2428, 'cap')],
  ['bundled:villager-gold', villager(0xeab43a, 0x2f9490, PEACH, 0xb8623c, 'buns')],
  ['bundled:villager-violet', villager(0x8358ad, 0xdcbb66, TAN, 0x553823, 'cap')],
  ['bundled:villager-teal', villager(0x2f9490, 0xe0802e, PEACH, 0x8f6238, 'straw')],
  ['bundled:villager-orange', villager(0xe0802e, 0xfbf8f0, UMBER, 0x2a2428, 'straw')],
  ['bundled:villager-rose', villager(0xe0809e, 0x8a2f42, PEACH, 0xdcbb66, 'buns')],
]);
