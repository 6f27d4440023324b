import type { OutfitDye } from '@portalspace/space';

const SKIN = {
  Porcelain: 0xfbe0cc,
  Peach: 0xf2c29b,
  Sand: 0xdfaa78,
  Tan: 0xc08a5a,
  Bronze: 0xa56c42,
  Umber: 0x83522f,
  Chestnut: 0x643c26,
  Ebony: 0x472c20,
};
const HAIR = {
  Black: 0x2a2428,
  Walnut: 0x553823,
  Brown: 0x6f4529,
  Oak: 0x8f6238,
  Auburn: 0xb8623c,
  Ginger: 0xe0802e,
  Straw: 0xdcbb66,
  Flaxen: 0xf0e6cf,
  Grey: 0x8c949e,
  Rose: 0xe0809e,
  Violet: 0x8358ad,
  Teal: 0x2f9490,
};
const CLOTH = {
  White: 0xfbf8f0,
  Linen: 0xf0e6cf,
  Straw: 0xdcbb66,
  Gold: 0xeab43a,
  Orange: 0xe0802e,
  Red: 0xc4443a,
  Wine: 0x8a2f42,
  Rose: 0xe0809e,
  Violet: 0x8358ad,
  Navy: 0x3a4260,
  Blue: 0x3f6fba,
  Sky: 0x7ab4dc,
  Teal: 0x2f9490,
  Green: 0x5c9a48,
  Leather: 0x6f4529,
  Black: 0x2a2428,
};

/** The colours on offer, with their names. Any other can be mixed. */
export const paletteOf = (dye: OutfitDye): [name: string, rgb: number][] =>
  Object.entries(dye === 'skin' ? SKIN : dye === 'hair' ? HAIR : CLOTH);
