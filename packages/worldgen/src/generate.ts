import { formatPosition, LANDBLOCKS_PER_SIDE, outdoorCellAt } from '@portalspace/world';
import { heightNear, shapeIsland } from './land/island.ts';
import { addLandblocks } from './land/landblocks.ts';
import { layOut, type SiteGround } from './land/layout.ts';
import { addRegion } from './land/region.ts';
import { createLibrary } from './library.ts';

/** Goes up whenever a seed would give other bytes. */
export const GENERATOR_VERSION = 1;
export const DEFAULT_SEED = 1;
export const DEFAULT_SIZE = 16;
export const SEED_MAX = 0xffffffff;
export const SIZE_MAX = LANDBLOCKS_PER_SIDE;
const WORLD_NAME = 'Larkspur Isle';

export interface WorldOptions {
  /** A whole number up to `SEED_MAX`. */
  seed: number;
  /** Landblocks a side, from 1 to `SIZE_MAX`. */
  size: number;
  onProgress?(fraction: number, label: string): void;
}

export interface GeneratedWorld {
  portal: Map<number, Uint8Array>;
  cell: Map<number, Uint8Array>;
  /** The contents of `world.json`. */
  description: {
    name: string;
    spawn: string;
    places: Record<string, string>;
    generator: { version: number; seed: number; size: number };
  };
}

const TOWN: SiteGround = {
  offset: [0, 0],
  levelMeters: 60,
  farmed: true,
  streets: [
    [
      [-12, 12],
      [-12, 36],
      [-12, 60],
    ],
  ],
};

/** The same seed and size give the same bytes, on any machine. */
export function generateWorld({ seed, size, onProgress }: WorldOptions): GeneratedWorld {
  const library = createLibrary();
  const cell = new Map<number, Uint8Array>();
  const layout = layOut(seed, size, [TOWN]);
  const { grid } = shapeIsland(layout, (fraction) => onProgress?.(0.4 * fraction, 'Raising the island'));
  onProgress?.(0.4, 'Painting the land');
  addRegion(library, WORLD_NAME);
  addLandblocks(cell, layout, grid);
  const [{ x, y }] = layout.sites;
  const spawn = formatPosition({ x, y, z: heightNear(grid, x, y), cell: outdoorCellAt(x, y) });
  const generator = { version: GENERATOR_VERSION, seed, size };
  return {
    portal: library.records,
    cell,
    description: { name: WORLD_NAME, spawn, places: { town: spawn }, generator },
  };
}
