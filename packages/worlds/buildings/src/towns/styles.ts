// What a town's buildings are built of.
import type { BuildingPlan, StoreyStyle } from '@portalspace/plans';

export type Climate = 'temperate' | 'cold' | 'dry' | 'tropical';

export interface Style extends Omit<BuildingPlan, 'storeys'> {
  /** Where the ground floor differs from those above. */
  ground?: StoreyStyle;
}

const [GREEN, BLUE, TEAL, RED, WINE, BROWN, WHITE, GOLD] = [
  '#4f8a54',
  '#3f6fba',
  '#2f9490',
  '#c4443a',
  '#8a2f42',
  '#6f4529',
  '#f0ebdd',
  '#d9a23a',
];

const timbered = (walls: string, roofing: string, shutters: string, ground?: string): Style => ({
  walls,
  trim: 'timber',
  roofing,
  shutters,
  accent: shutters,
  flowers: true,
  chimney: true,
  ground: ground ? { walls: ground, trim: 'wood' } : undefined,
});
const boarded = (walls: string, roofing: string, shutters: string, accent: string): Style => ({
  walls,
  lining: 'planks',
  roofing,
  shutters,
  accent,
  pitch: 50,
  chimney: true,
});
const urban = (walls: string, accent: string, rest: Partial<Style>): Style => ({
  walls,
  lining: 'white-plaster',
  trim: 'stone',
  accent,
  flowers: true,
  chimney: true,
  ground: { walls: 'stone', floor: 'flagstones' },
  ...rest,
});
const southern = (walls: string, shutters: string, rest: Partial<Style>): Style => ({
  walls,
  lining: 'white-plaster',
  floor: 'floor-tiles',
  shutters,
  accent: shutters,
  ...rest,
});

const LOW_HIP = { roof: 'hip', pitch: 25 } as const;
const SLATE_HIP = { roof: 'hip', pitch: 38, roofing: 'slate' } as const;
const TERRACE = { roof: 'flat', roofing: 'floor-tiles' } as const;

/** `rural` is for cottages, `urban` for blocks and halls, and `town` for the rest. */
export const STYLES: Record<Climate, Record<'rural' | 'town' | 'urban', Style[]>> = {
  temperate: {
    rural: [
      timbered('plaster', 'thatch', GREEN),
      { ...timbered('fieldstone', 'slate', BLUE), trim: 'wood' },
      timbered('ochre-plaster', 'thatch', TEAL),
      timbered('white-plaster', 'roof-tiles', RED),
    ],
    town: [
      timbered('plaster', 'roof-tiles', GREEN, 'fieldstone'),
      timbered('rose-plaster', 'slate', TEAL, 'stone'),
      urban('brick', GREEN, { roofing: 'slate', ground: undefined }),
      timbered('ochre-plaster', 'roof-tiles', BLUE),
      timbered('sage-plaster', 'roof-tiles', WINE, 'brick'),
      timbered('white-plaster', 'slate', RED, 'fieldstone'),
      urban('blue-plaster', WINE, { shutters: WHITE }),
    ],
    urban: [
      urban('rose-plaster', TEAL, { pitch: 50 }),
      urban('brick', GREEN, SLATE_HIP),
      urban('ochre-plaster', WINE, { shutters: GREEN }),
      urban('yellow-brick', BLUE, SLATE_HIP),
      urban('brick', RED, { roof: 'flat' }),
      urban('plaster', BLUE, SLATE_HIP),
    ],
  },
  cold: {
    rural: [
      boarded('dark-planks', 'shakes', RED, RED),
      boarded('red-planks', 'slate', WHITE, BLUE),
      boarded('grey-stone', 'shakes', GREEN, GREEN),
    ],
    town: [
      { ...boarded('red-planks', 'slate', WHITE, BLUE), ground: { walls: 'grey-stone' } },
      boarded('white-planks', 'slate', BLUE, BLUE),
      { ...boarded('planks', 'shakes', GREEN, RED), flowers: true, ground: { walls: 'white-plaster' } },
      { ...timbered('ochre-plaster', 'shakes', RED, 'grey-stone'), pitch: 52 },
      { ...boarded('dark-planks', 'slate', RED, GOLD), ground: { walls: 'fieldstone' } },
    ],
    urban: [
      urban('ochre-plaster', RED, { roofing: 'slate', pitch: 55, ground: { walls: 'grey-stone' } }),
      urban('grey-stone', WINE, { roofing: 'slate', pitch: 50 }),
      urban('blue-plaster', GOLD, SLATE_HIP),
      urban('brick', GREEN, { roofing: 'slate', pitch: 50, ground: { walls: 'grey-stone' } }),
    ],
  },
  dry: {
    rural: [
      southern('adobe', TEAL, TERRACE),
      southern('white-plaster', BLUE, TERRACE),
      southern('stone', BROWN, LOW_HIP),
    ],
    town: [
      southern('white-plaster', BLUE, { ...TERRACE, flowers: true }),
      southern('adobe', TEAL, TERRACE),
      southern('ochre-plaster', GREEN, { ...LOW_HIP, trim: 'stone' }),
      southern('rose-plaster', BROWN, { pitch: 25, flowers: true }),
      southern('adobe', RED, { ...TERRACE, ground: { walls: 'stone' } }),
    ],
    urban: [
      urban('adobe', RED, { ...TERRACE, shutters: TEAL }),
      urban('white-plaster', BLUE, { ...LOW_HIP, shutters: BLUE }),
      urban('ochre-plaster', TEAL, TERRACE),
      urban('stone', WINE, { ...LOW_HIP, shutters: BROWN }),
    ],
  },
  tropical: {
    rural: [
      southern('planks', TEAL, { roof: 'hip', roofing: 'thatch', floor: 'planks' }),
      southern('white-planks', GREEN, { roofing: 'thatch', floor: 'planks' }),
      southern('blue-plaster', WHITE, LOW_HIP),
    ],
    town: [
      southern('rose-plaster', WHITE, { ...LOW_HIP, trim: 'stone', flowers: true, accent: TEAL }),
      southern('white-planks', TEAL, { pitch: 30, flowers: true }),
      southern('ochre-plaster', BLUE, { ...LOW_HIP, trim: 'stone', flowers: true }),
      southern('sage-plaster', WHITE, { pitch: 30, trim: 'stone', accent: RED }),
      southern('blue-plaster', GOLD, { ...LOW_HIP, flowers: true }),
    ],
    urban: [
      urban('blue-plaster', RED, { ...LOW_HIP, shutters: WHITE }),
      urban('rose-plaster', TEAL, { ...TERRACE, shutters: TEAL }),
      urban('white-plaster', GREEN, { ...LOW_HIP, shutters: GREEN }),
      urban('ochre-plaster', BLUE, { ...LOW_HIP, shutters: WHITE }),
    ],
  },
};
