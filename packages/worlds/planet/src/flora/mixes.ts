// What grows in each climate. A mix gives each plant's chance of standing at a site.
import { Growth } from '@portalspace/land/brush-codes';
import { type GroundCover, Share } from '../ground/cover.ts';
import { type Climate, climateOf } from '../land/climate.ts';
import type { Spot } from '../land/land.ts';
import type { Plant } from './plants.ts';

export type Mix = Partial<Record<Plant, number>>;

interface Flora {
  woods: Mix;
  open: Mix;
  /** Small plants, in the woods and in the open. */
  floor: Mix;
  sward: Mix;
}

const BARREN: Mix = { boulder: 0.012, crag: 0.004 };
const STONY: Mix = { pebbles: 0.02 };

const FLORAS: Record<Climate, Flora> = {
  ice: { woods: BARREN, open: BARREN, floor: {}, sward: {} },
  tundra: {
    woods: { 'snowy-pine': 0.3, boulder: 0.02 },
    open: { 'snowy-pine': 0.004, 'dry-bush': 0.02, boulder: 0.022, crag: 0.004 },
    floor: { 'dry-grass': 0.2 },
    sward: { 'dry-grass': 0.25, pebbles: 0.03, bluebells: 0.015 },
  },
  taiga: {
    woods: { pine: 0.6, birch: 0.04, bush: 0.06, boulder: 0.02 },
    open: { pine: 0.012, bush: 0.02, boulder: 0.012 },
    floor: { fern: 0.14, grass: 0.2 },
    sward: { grass: 0.5, bluebells: 0.04, daisies: 0.03 },
  },
  temperate: {
    woods: { oak: 0.27, birch: 0.11, pine: 0.06, maple: 0.02, bush: 0.15 },
    open: { oak: 0.005, birch: 0.002, cherry: 0.0012, bush: 0.02, boulder: 0.004 },
    floor: { fern: 0.12, grass: 0.25, bluebells: 0.04 },
    sward: { grass: 0.6, daisies: 0.05, poppies: 0.035 },
  },
  steppe: {
    woods: { birch: 0.22, maple: 0.1, 'dry-bush': 0.12 },
    open: { birch: 0.0015, 'dry-bush': 0.025, boulder: 0.005 },
    floor: { 'dry-grass': 0.3, grass: 0.1 },
    sward: { 'dry-grass': 0.6, poppies: 0.03 },
  },
  desert: {
    woods: { palm: 0.2, 'dry-bush': 0.1 },
    open: { cactus: 0.014, 'dry-bush': 0.02, boulder: 0.006, crag: 0.003 },
    floor: { 'dry-grass': 0.2 },
    sward: { 'dry-grass': 0.03, pebbles: 0.02 },
  },
  savanna: {
    woods: { acacia: 0.2, palm: 0.04, 'dry-bush': 0.15 },
    open: { acacia: 0.01, 'dry-bush': 0.025, boulder: 0.004 },
    floor: { 'dry-grass': 0.5 },
    sward: { 'dry-grass': 0.65 },
  },
  jungle: {
    woods: { kapok: 0.2, palm: 0.22, bush: 0.3 },
    open: { palm: 0.02, kapok: 0.003, bush: 0.06 },
    floor: { fern: 0.5, grass: 0.15 },
    sward: { grass: 0.55, fern: 0.08, poppies: 0.02 },
  },
};

/** What a builder's brush sows. */
const SOWN: Record<number, Mix> = {
  [Growth.woods]: FLORAS.temperate.woods,
  [Growth.pines]: FLORAS.taiga.woods,
  [Growth.boulders]: { boulder: 0.25, crag: 0.03 },
};

const WARM_BEACH: Mix = { palm: 0.05 };
const WATERSIDE: Mix = { reeds: 0.45, pebbles: 0.05 };
const PALM_CELSIUS = 19;

/** Trees, bushes and rocks. `roll`, from 0 to 1, frays the edges of woods. */
export function standAt(cover: GroundCover, growth: number, roll: number): Mix {
  if (growth !== Growth.natural) return SOWN[growth] ?? {};
  const { shares, celsius, woods } = cover;
  const climate = climateOf(cover);
  if (shares[Share.rock] > 0.45 || shares[Share.snow] > 0.7) return BARREN;
  if (shares[Share.earth] > 0.4) return {};
  if (shares[Share.sand] > 0.45 && climate !== 'desert') return celsius > PALM_CELSIUS ? WARM_BEACH : {};
  return FLORAS[climate][woods > 0.4 + 0.2 * roll ? 'woods' : 'open'];
}

/** Grass, flowers and the like. */
export function undergrowthAt(cover: GroundCover, { bank }: Spot): Mix {
  const { shares, woods } = cover;
  const climate = climateOf(cover);
  if (shares[Share.snow] > 0.4) return {};
  if (shares[Share.rock] > 0.4 || shares[Share.earth] > 0.3) return STONY;
  if (bank < 2.5) return WATERSIDE;
  if (shares[Share.sand] > 0.35 && climate !== 'desert') return STONY;
  return FLORAS[climate][woods > 0.5 ? 'floor' : 'sward'];
}

export function choose(mix: Mix, roll: number): Plant | undefined {
  let sum = 0;
  for (const plant in mix) if ((sum += mix[plant as Plant]!) > roll) return plant as Plant;
  return undefined;
}
