// The planet's own plants and rocks, as far as a server needs them. `scene/plants.ts` gives them their looks.
import type { ModelKey } from '@portalspace/space';

/** Metres: how wide and tall it is, and the radius of the upright cylinder that bodies collide with, if it has one. */
type Size = [radius: number, height: number, solidRadius?: number];

/** A plant's key is its place in this list, counted from 1. */
export const PLANTS = {
  oak: [4.5, 10.5, 0.5],
  birch: [2.8, 10, 0.24],
  maple: [3.8, 9.5, 0.4],
  cherry: [3, 6.5, 0.28],
  pine: [3.5, 13, 0.38],
  'snowy-pine': [2.7, 9, 0.38],
  palm: [3.8, 9.5, 0.26],
  acacia: [4.8, 7, 0.3],
  kapok: [6.5, 18, 0.7],
  cactus: [1.2, 4.2, 0.36],
  bush: [1.1, 1.2],
  'dry-bush': [1.1, 1.2],
  boulder: [1.5, 1.45, 1.1],
  crag: [1.8, 3.6, 1.5],
  grass: [1.4, 0.5],
  'dry-grass': [1.4, 0.6],
  fern: [1, 0.8],
  reeds: [1.1, 1.3],
  daisies: [1.4, 0.6],
  poppies: [1.4, 0.6],
  bluebells: [1.4, 0.6],
  pebbles: [1.1, 0.2],
} satisfies Record<string, Size>;

export type Plant = keyof typeof PLANTS;

/** Starts the name by which a rule asks for one. */
export const PLANT_PREFIX = 'plant:';

const NAMES = Object.keys(PLANTS) as Plant[];

export const keyOfPlant = (plant: Plant): ModelKey => NAMES.indexOf(plant) + 1;
export const plantOfKey = (key: ModelKey): Plant | undefined => NAMES[key - 1];
export const plantNamed = (name: string): Plant | undefined => NAMES.find((plant) => PLANT_PREFIX + plant === name);
export const sizeOf = (plant: Plant): Size => PLANTS[plant];
