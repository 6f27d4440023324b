import { clamp } from '@portalspace/space';
import { memoByPlace } from './memo.ts';
import { fractal, saltOf, smooth } from './noise.ts';
import { PLANET_METERS, type Shape } from './shape.ts';

export const CLIMATES = ['ice', 'tundra', 'taiga', 'temperate', 'steppe', 'desert', 'savanna', 'jungle'] as const;
export type Climate = (typeof CLIMATES)[number];

export interface Air {
  /** The year's mean. */
  celsius: number;
  /** From 0 to 1. */
  moisture: number;
}

/** More than on Earth, so that mountains of this size have a tree line and snow. */
export const CELSIUS_PER_METER = 0.0135;
/** Below these there is snow all year, no tree, and no broad-leaved tree. From the last up it is tropical. */
export const CELSIUS = { ice: -4, trees: 0.5, leaves: 7, tropics: 20 };
/** Below these there is desert, and grassland. */
export const MOISTURE = { desert: 0.24, woods: 0.4, jungle: 0.58 };

const [WARMTH_METERS, RAIN_METERS] = [210_000, 130_000];

/** The air changes so slowly that it is worked out only this far apart. */
const STATION_METERS = 3072;

/** The air at z 0. */
export function createAir({ seed, warmth, rain }: Shape): (x: number, y: number) => Air {
  const [warmthSalt, rainSalt] = [saltOf(seed, 20), saltOf(seed, 21)];
  const stationAt = memoByPlace(32, (column, row): Air => {
    const [x, y] = [column * STATION_METERS, row * STATION_METERS];
    const polar = smooth(0.3, 0.5, Math.abs(y / PLANET_METERS - 0.5));
    const celsius = 16 + warmth - 12 * polar + 17 * fractal(x / WARMTH_METERS, y / WARMTH_METERS, warmthSalt, 3, 0.35);
    const wetness = 0.53 + 0.6 * rain + 0.5 * fractal(x / RAIN_METERS, y / RAIN_METERS, rainSalt, 3, 0.4);
    return { celsius, moisture: clamp(wetness - 0.008 * (celsius - 16), 0, 1) };
  });
  return (x, y) => {
    const column = Math.floor(x / STATION_METERS);
    const row = Math.floor(y / STATION_METERS);
    const s = x / STATION_METERS - column;
    const t = y / STATION_METERS - row;
    const air = { celsius: 0, moisture: 0 };
    for (let corner = 0; corner < 4; corner++) {
      const weight = (corner & 1 ? s : 1 - s) * (corner & 2 ? t : 1 - t);
      const { celsius, moisture } = stationAt(column + (corner & 1), row + (corner >> 1));
      air.celsius += weight * celsius;
      air.moisture += weight * moisture;
    }
    return air;
  };
}

export function climateOf({ celsius, moisture }: Air): Climate {
  if (celsius < CELSIUS.trees) return celsius < CELSIUS.ice ? 'ice' : 'tundra';
  if (celsius < CELSIUS.leaves) return moisture < MOISTURE.desert ? 'tundra' : 'taiga';
  if (moisture < MOISTURE.desert) return 'desert';
  if (celsius < CELSIUS.tropics) return moisture < MOISTURE.woods ? 'steppe' : 'temperate';
  return moisture < MOISTURE.jungle ? 'savanna' : 'jungle';
}
