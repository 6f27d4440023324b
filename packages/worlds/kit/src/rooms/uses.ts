import * as furniture from '../props/furniture.ts';
import type { Furnishing } from './furnish.ts';

const { anvil, barrel, blueBed, bookcase, breadShelves, chest, counter, crates, desk, diningTable } = furniture;
const { hearth, jarShelves, painting, pew, pottedPlant, redBed, roundTable, sacks, wardrobe } = furniture;

/** What goes in a room of each use. */
export const FURNISHINGS = {
  taproom: {
    walls: [hearth, counter, jarShelves, barrel, barrel, painting, pew],
    middle: [diningTable, diningTable, roundTable, roundTable],
  },
  kitchen: { walls: [hearth, breadShelves, barrel, sacks, jarShelves, desk], middle: [roundTable] },
  parlour: {
    walls: [hearth, bookcase, pew, painting, pottedPlant, jarShelves, chest, pottedPlant],
    middle: [diningTable],
  },
  cottage: { walls: [hearth, redBed, jarShelves, chest, barrel, painting, pottedPlant], middle: [roundTable] },
  bedroom: { walls: [blueBed, wardrobe, chest, desk, painting, pottedPlant, bookcase] },
  dormitory: { walls: [redBed, blueBed, redBed, wardrobe, chest, chest, painting, pottedPlant], middle: [roundTable] },
  study: {
    walls: [bookcase, bookcase, desk, bookcase, bookcase, painting, pottedPlant, chest, bookcase],
    middle: [roundTable],
  },
  shop: { walls: [counter, jarShelves, jarShelves, crates, sacks, barrel, jarShelves, pottedPlant] },
  bakery: { walls: [hearth, counter, breadShelves, breadShelves, sacks, sacks, barrel], middle: [roundTable] },
  smithy: { walls: [hearth, desk, barrel, crates, chest, barrel, sacks], middle: [anvil] },
  store: { walls: [crates, jarShelves, barrel, barrel, barrel, sacks, crates, barrel, sacks, chest] },
} satisfies Record<string, Furnishing>;
