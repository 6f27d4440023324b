import { REGION_ID } from '@portalspace/dat';
import { findDefaultSpawn, openWorld, readWorldFile } from '@portalspace/dat-files';
import type { LandblockSource } from '@portalspace/runtime';
import { createRecords, memorySource, parsePlace, type Place } from '@portalspace/world';
import { DEFAULT_SEED, DEFAULT_SIZE, generateWorld } from '@portalspace/worldgen';

/** The ground that a test world stands on. */
export interface Stage {
  landblocks?: LandblockSource;
  spawn: Place;
  close?(): Promise<void>;
}

export const ORIGIN: Place = { x: 0, y: 0 };

/** Generating takes seconds, so all the test worlds of a process share it. They only read it. */
let bundled: Promise<Stage> | undefined;

async function generateStage(): Promise<Stage> {
  const { portal, cell, description } = generateWorld({ seed: DEFAULT_SEED, size: DEFAULT_SIZE });
  const records = createRecords(memorySource({ portal, cell }));
  const region = await records.get('Region', REGION_ID);
  return { landblocks: region && { records, region }, spawn: parsePlace(description.spawn) ?? ORIGIN };
}

export function bundledStage(): Promise<Stage> {
  return (bundled ??= generateStage());
}

export async function datStage(path: string, onProblem: (message: string) => void): Promise<Stage> {
  const world = await openWorld(path, onProblem);
  try {
    const spawn = (await readWorldFile(world.dats.path)).spawn ?? (await findDefaultSpawn(world)) ?? ORIGIN;
    return { landblocks: world, spawn, close: () => world.dats.close() };
  } catch (error) {
    await world.dats.close();
    throw error;
  }
}
