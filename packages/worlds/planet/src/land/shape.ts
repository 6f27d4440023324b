import type { Bounds } from '@portalspace/space';

export const PLANET_METERS = 40_000_000;
export const PLANET_BOUNDS: Bounds = { minX: 0, minY: 0, maxX: PLANET_METERS, maxY: PLANET_METERS };

/** Goes up with any change that moves the ground. Saves keep it, and a release must still make each earlier one. */
export const GENERATOR_VERSION = 1;

/** All that decides where the ground is. */
export interface Shape {
  seed: number;
  /** About what share of the planet is above z 0. */
  land: number;
  /** About how many kilometres wide a continent is. */
  continents: number;
  /** These three multiply the usual height of mountains, the height of hills and the width of rivers. */
  mountains: number;
  hills: number;
  rivers: number;
  /** Degrees Celsius that are added everywhere. */
  warmth: number;
  /** From −1, all desert, to 1. */
  rain: number;
  sea: number;
}

const USUAL: Shape = {
  seed: 1,
  land: 0.5,
  continents: 400,
  mountains: 1,
  hills: 1,
  rivers: 1,
  warmth: 0,
  rain: 0,
  sea: 0,
};

/** With the usual value for each that is not given, and no other key. */
export const shapeOf = (given: Partial<Shape>): Shape =>
  Object.fromEntries(
    Object.entries(USUAL).map(([key, usual]) => [key, given[key as keyof Shape] ?? usual]),
  ) as unknown as Shape;

export const metersToEdge = (x: number, y: number): number => Math.min(x, y, PLANET_METERS - x, PLANET_METERS - y);
