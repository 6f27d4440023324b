import { LANDBLOCKS_PER_SIDE } from '@portalspace/dats';
import { lerp } from '@portalspace/space';
import { shapeIsland } from './land/island.ts';
import { addLandblocks } from './land/landblocks.ts';
import { layOut } from './land/layout.ts';
import { addRegion } from './land/region.ts';
import { createLibrary } from './library.ts';
import { SITE_PLANS } from './sites/plans.ts';
import { buildSite, markLandmarks, recordsOf, type Works } from './sites/settle.ts';

/** Goes up whenever a seed would give other bytes. */
export const GENERATOR_VERSION = 5;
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
    water: 'deep';
    generator: { version: number; seed: number; size: number };
  };
}

/** The same seed and size give the same bytes, on any machine. */
export function generateWorld({ seed, size, onProgress }: WorldOptions): GeneratedWorld {
  // Shaping the land is most of the work for a large world, and next to none for a small one.
  const landShare = (size * size) / (size * size + 10_000);
  const report = (fraction: number, label: string): void => onProgress?.(lerp(landShare, 1, fraction), label);
  const layout = layOut(seed, size, SITE_PLANS);
  const island = shapeIsland(layout, (fraction) => onProgress?.(landShare * fraction, 'Raising the island'));

  const library = createLibrary();
  report(0, 'Painting the land and sky');
  addRegion(library, WORLD_NAME);

  const works: Works = { library, island, kits: new Map(), contents: new Map(), places: {} };
  layout.sites.forEach((site, i) => {
    report(i === 0 ? 0.3 : 0.6 + 0.1 * i, i === 0 ? 'Building the town' : 'Building the ruin and the hamlets');
    buildSite(works, site);
  });
  markLandmarks(works);

  const cell = recordsOf(works);
  addLandblocks(cell, layout, island.grid);
  const { places } = works;
  const generator = { version: GENERATOR_VERSION, seed, size };
  return {
    portal: library.records,
    cell,
    description: { name: WORLD_NAME, spawn: places.town, places, water: 'deep', generator },
  };
}
