import type { Climate as TownClimate } from '@portalspace/buildings';
import type { Point } from '@portalspace/space';
import type { Climate } from '../land/climate.ts';
import { createSpot, type Land } from '../land/land.ts';
import { saltOf } from '../land/noise.ts';

export interface Survey {
  z: number;
  /** The level of the sea, or of a lake or river that is there or close by. */
  water: number;
  /** Metres to the nearest lake or river. */
  bank: number;
}

/** What roads and towns ask of the natural land. */
export interface Country {
  readonly seed: number;
  readonly seaLevel: number;
  heightAt: Land['heightAt'];
  surveyAt(x: number, y: number): Survey;
  climateAt(point: Point): TownClimate;
}

const TOWN_CLIMATES: Record<Climate, TownClimate> = {
  ice: 'cold',
  tundra: 'cold',
  taiga: 'cold',
  temperate: 'temperate',
  steppe: 'dry',
  desert: 'dry',
  savanna: 'dry',
  jungle: 'tropical',
};

export function countryOf(land: Land): Country {
  const spot = createSpot();
  return {
    seed: saltOf(land.shape.seed, 200),
    seaLevel: land.shape.sea,
    heightAt: land.heightAt,
    surveyAt(x, y) {
      const { z, water, bank } = land.sample(x, y, 0, spot);
      return { z, water, bank };
    },
    climateAt: ({ x, y, z }) => TOWN_CLIMATES[land.climateAt(x, y, z)],
  };
}
