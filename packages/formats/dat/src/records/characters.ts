import type { Transform } from '@portalspace/space';
import { aligned, array, counted, cuint, i32, type Layout, list, map, packedId, struct, u32, u8 } from '../layout.ts';
import { frame } from './primitives.ts';
import { shortString } from './text.ts';

/** Changes to a body. A palette's `start` and `count` are in groups of 8 entries, and a `count` of 0 means all. */
export interface Swaps {
  marker: number;
  basePaletteId?: number;
  palettes: { paletteId: number; start: number; count: number }[];
  textures: { part: number; oldId: number; newId: number }[];
  parts: { part: number; gfxObjId: number }[];
}

export interface Gear {
  name: string;
  clothingTableId: number;
  weenie: number;
}

/** One sex of one heritage. */
export interface Body {
  name: string;
  /** Percent. */
  scale: number;
  setupId: number;
  soundTableId: number;
  iconId: number;
  basePaletteId: number;
  skinPalSetId: number;
  scriptTableId: number;
  motionTableId: number;
  combatTableId: number;
  swaps: Swaps;
  hairPalSets: number[];
  hairStyles: { iconId: number; bald: number; setupId: number; swaps: Swaps }[];
  eyePalettes: number[];
  eyes: { iconId: number; baldIconId: number; swaps: Swaps; baldSwaps: Swaps }[];
  noses: { iconId: number; swaps: Swaps }[];
  mouths: { iconId: number; swaps: Swaps }[];
  headgear: Gear[];
  shirts: Gear[];
  trousers: Gear[];
  footwear: Gear[];
  /** Keys of a ClothingTable's `templates`. */
  clothingTemplates: number[];
}

export interface Heritage {
  name: string;
  iconId: number;
  setupId: number;
  backdropId: number;
  attributeCredits: number;
  skillCredits: number;
  primaryAreas: number[];
  secondaryAreas: number[];
  skills: { skill: number; normalCost: number; primaryCost: number }[];
  professions: {
    name: string;
    iconId: number;
    title: number;
    attributes: number[];
    normalSkills: number[];
    primarySkills: number[];
  }[];
  bodyBuckets: number;
  /** 1 male, 2 female. */
  bodies: Map<number, Body>;
}

/** The character-creation table: the faces and first clothes of each heritage. */
export interface CharGen {
  id: number;
  tableId: number;
  areas: { name: string; starts: { cellId: number; frame: Transform }[] }[];
  heritageBuckets: number;
  heritages: Map<number, Heritage>;
}

const several = <T>(item: Layout<T>): Layout<T[]> => list(item, cuint);
const paletteId = packedId(0x04000000);
const textureId = packedId(0x05000000);

const swapFields = aligned(
  counted<Swaps, 'paletteCount' | 'textureCount' | 'partCount'>(
    {
      paletteCount: ({ palettes }) => palettes.length,
      textureCount: ({ textures }) => textures.length,
      partCount: ({ parts }) => parts.length,
    },
    {
      marker: u8,
      paletteCount: u8,
      textureCount: u8,
      partCount: u8,
      basePaletteId: ({ paletteCount }) => (paletteCount > 0 ? paletteId : undefined),
      palettes: ({ paletteCount }) => array(struct({ paletteId, start: u8, count: u8 }), paletteCount),
      textures: ({ textureCount }) => array(struct({ part: u8, oldId: textureId, newId: textureId }), textureCount),
      parts: ({ partCount }) => array(struct({ part: u8, gfxObjId: packedId(0x01000000) }), partCount),
    },
  ),
);

/** Padded before as well as after. */
const swaps: Layout<Swaps> = {
  bytesMin: swapFields.bytesMin,
  read(r) {
    r.align4();
    return swapFields.read(r);
  },
  write(w, value) {
    w.align4();
    swapFields.write(w, value);
  },
};

const features = several(struct({ iconId: u32, swaps }));
const gear = several(struct<Gear>({ name: shortString, clothingTableId: u32, weenie: u32 }));

const body = struct<Body>({
  name: shortString,
  scale: u32,
  setupId: u32,
  soundTableId: u32,
  iconId: u32,
  basePaletteId: u32,
  skinPalSetId: u32,
  scriptTableId: u32,
  motionTableId: u32,
  combatTableId: u32,
  swaps,
  hairPalSets: several(u32),
  hairStyles: several(struct({ iconId: u32, bald: u8, setupId: u32, swaps })),
  eyePalettes: several(u32),
  eyes: several(struct({ iconId: u32, baldIconId: u32, swaps, baldSwaps: swaps })),
  noses: features,
  mouths: features,
  headgear: gear,
  shirts: gear,
  trousers: gear,
  footwear: gear,
  clothingTemplates: several(u32),
});

const heritage = struct<Heritage>({
  name: shortString,
  iconId: u32,
  setupId: u32,
  backdropId: u32,
  attributeCredits: u32,
  skillCredits: u32,
  primaryAreas: several(i32),
  secondaryAreas: several(i32),
  skills: several(struct({ skill: u32, normalCost: i32, primaryCost: i32 })),
  professions: several(
    struct({
      name: shortString,
      iconId: u32,
      title: u32,
      attributes: array(u32, 6),
      normalSkills: several(u32),
      primarySkills: several(u32),
    }),
  ),
  bodyBuckets: u8,
  bodies: map(u32, body, cuint),
});

export const charGen = struct<CharGen>({
  id: u32,
  tableId: u32,
  areas: several(struct({ name: shortString, starts: several(struct({ cellId: u32, frame })) })),
  heritageBuckets: u8,
  heritages: map(u32, heritage, cuint),
});
