import type { Spot } from '@portalspace/space';

export type TownClimate = 'temperate' | 'cold' | 'dry' | 'tropical';

/** The land as it would be without roads or towns. Every answer follows from the seed alone. */
export interface Country {
  readonly seed: number;
  readonly seaLevel: number;
  /** The search for a town to start in begins here. */
  readonly home: Spot;
  /** The share of squares that have a town, where there is room for one. */
  readonly townShare: number;
  heightAt(x: number, y: number): number;
  /** The height, and the level of the sea, lake or river there or beside it, or −Infinity. */
  surveyAt(x: number, y: number): { z: number; water: number };
  climateAt(x: number, y: number): TownClimate;
}
