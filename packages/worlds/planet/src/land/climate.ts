import { clamp } from '@portalspace/space';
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

/** The air at z 0. It changes so slowly that a few samples serve for a whole chunk. */
export function createAir({ seed, warmth, rain }: Shape): (x: number, y: number) => Air {
  const [warmthSalt, rainSalt] = [saltOf(seed, 20), saltOf(seed, 21)];
  return (x, y) => {
    const polar = smooth(0.3, 0.5, Math.abs(y / PLANET_METERS - 0.5));
    const celsius = 16 + warmth - 12 * polar + 17 * fractal(x / WARMTH_METERS, y / WARMTH_METERS, warmthSalt, 3, 0.35);
    const wetness = 0.53 + 0.6 * rain + 0.5 * fractal(x / RAIN_METERS, y / RAIN_METERS, rainSalt, 3, 0.4);
    return { celsius, moisture: clamp(wetness - 0.008 * (celsius - 16), 0, 1) };
  };
}

export function climateOf({ celsius, moisture }: Air): Climate {
  if (celsius < CELSIUS.trees) return celsius < CELSIUS.ice ? 'ice' : 'tundra';
  if (celsius < CELSIUS.leaves) return moisture < MOISTURE.desert ? 'tundra' : 'taiga';
  if (moisture < MOISTURE.desert) return 'desert';
  if (celsius < CELSIUS.tropics) return moisture < MOISTURE.woods ? 'steppe' : 'temperate';
  return moisture < MOISTURE.jungle ? 'savanna' : 'jungle';
}
