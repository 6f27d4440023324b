import { counted, list, pairs, struct, u16, u32 } from '../layout.ts';

/** Shades of one colour. */
export interface PalSet {
  id: number;
  palettes: number[];
}

export interface PartSwap {
  part: number;
  gfxObjId: number;
  /** SurfaceTexture ids. */
  textures: { oldId: number; newId: number }[];
}

export interface Dye {
  /** In palette entries. */
  ranges: { start: number; count: number }[];
  palSetId: number;
}

/** How one garment looks on each kind of body, and in each colour scheme. */
export interface ClothingTable {
  id: number;
  /** The size of the game's hash table, which means nothing to a reader. Retail has 8. */
  baseBuckets: number;
  /** By the wearer's Setup id. */
  bases: Map<number, PartSwap[]>;
  /** Retail has 32. */
  templateBuckets: number;
  templates: Map<number, { iconId: number; dyes: Dye[] }>;
}

export const palSet = struct<PalSet>({ id: u32, palettes: list(u32) });

const partSwap = struct<PartSwap>({ part: u32, gfxObjId: u32, textures: list(struct({ oldId: u32, newId: u32 })) });
const dye = struct<Dye>({ ranges: list(struct({ start: u32, count: u32 })), palSetId: u32 });
const template = struct({ iconId: u32, dyes: list(dye) });

export const clothingTable = counted<ClothingTable, 'baseCount' | 'templateCount'>(
  { baseCount: ({ bases }) => bases.size, templateCount: ({ templates }) => templates.size },
  {
    id: u32,
    baseCount: u16,
    baseBuckets: u16,
    bases: ({ baseCount }) => pairs(u32, list(partSwap), baseCount),
    templateCount: u16,
    templateBuckets: u16,
    templates: ({ templateCount }) => pairs(u32, template, templateCount),
  },
);
