import type { MaterialLayer, MaterialRecipe } from '@portalspace/sdk';
import { boolean, color, faultInFields, integer, isRecord, list, materialName, number, oneOf } from './rules.ts';

export const LAYERS_MAX = 8;
/** Of plugins in a world, and again of builders. Every page is sent them all. */
export const MATERIALS_MAX = 100;
export const MATERIAL_METERS = { min: 0.25, max: 64, default: 3 } as const;

type Settings = Omit<MaterialLayer, 'type' | 'colors'>;
const SHARED = { opacity: 1, cover: 1, seed: 0 };

/** The settings that each type of layer takes. */
export const LAYER_DEFAULTS: Record<MaterialLayer['type'], Settings> = {
  noise: { across: 6, down: 6, ...SHARED },
  bricks: { across: 6, down: 16, joint: '#c9c0b0', width: 2, ...SHARED },
  tiles: { across: 6, down: 6, joint: '#77726a', width: 2, ...SHARED },
  stones: { across: 4, down: 8, joint: '#8a7f6c', width: 2, ...SHARED },
  cobbles: { across: 10, down: 10, joint: '#5c554b', width: 2, ...SHARED },
  planks: { across: 8, ...SHARED },
  shingles: { across: 8, ...SHARED },
  specks: { count: 500, length: 4, width: 2, lean: 180, raised: false, ...SHARED },
};

/** The least, the greatest, and 1 for a whole number. */
export const LAYER_RANGES = {
  across: [1, 64, 1],
  down: [1, 64, 1],
  count: [1, 10_000, 1],
  length: [0.5, 64, 0.5],
  width: [0.5, 32, 0.5],
  lean: [0, 180, 5],
  opacity: [0, 1, 0.05],
  cover: [0, 1, 0.05],
  seed: [0, 9999, 1],
} as const;

/** Pixels of specks in one layer, at the least size of image. It bounds the time that a page spends painting. */
const SPECK_AREA_MAX = 1_000_000;

const RULES = {
  type: oneOf(...Object.keys(LAYER_DEFAULTS)),
  colors: list(8, color),
  joint: color,
  raised: boolean,
  ...Object.fromEntries(
    Object.entries(LAYER_RANGES).map(([key, [min, max, step]]) => [key, (step === 1 ? integer : number)(min, max)]),
  ),
};

function faultInLayer(value: unknown): string | undefined {
  const type = isRecord(value) && !RULES.type(value.type) ? (value.type as MaterialLayer['type']) : undefined;
  const own = Object.entries(RULES).filter(([key]) => !type || key in { type, colors: [], ...LAYER_DEFAULTS[type] });
  const fault = faultInFields(value, Object.fromEntries(own), ['type', 'colors']);
  if (fault || !type) return fault;
  const {
    across = 0,
    down = 0,
    count = 0,
    length = 0,
    width = 0,
  } = { ...LAYER_DEFAULTS[type], ...(value as Settings) };
  if (type === 'shingles' && across % 2) return 'across must be even, or the shingles would not tile';
  if ((type === 'bricks' || type === 'stones') && down % 2) return `down must be even, or the ${type} would not tile`;
  if (count * length * width > SPECK_AREA_MAX) return `count × length × width may be ${SPECK_AREA_MAX} at most`;
  return undefined;
}

/** Why a value is no `MaterialRecipe`, without a full stop. */
export function faultInMaterial(value: unknown): string | undefined {
  const rules = { meters: number(MATERIAL_METERS.min, MATERIAL_METERS.max), layers: list(LAYERS_MAX) };
  const fault = faultInFields(value, rules, ['layers']);
  if (fault) return `The material is faulty: ${fault}`;
  for (const [index, layer] of (value as MaterialRecipe).layers.entries()) {
    const inLayer = faultInLayer(layer);
    if (inLayer) return `Layer ${index + 1}: ${inLayer}`;
  }
  return undefined;
}

export const faultInMaterialName = (name: unknown): string | undefined =>
  materialName(name) && `A material needs ${materialName(name)}`;

/** 0xRRGGBB. */
export const rgbOfColor = (text: string): number =>
  Number.parseInt(text.length === 4 ? text.slice(1).replace(/./g, '$&$&') : text.slice(1), 16);
