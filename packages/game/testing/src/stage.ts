import { REGION_ID } from '@portalspace/dat';
import { createDatModels, createDatSource, createRecords, memorySource } from '@portalspace/dats';
import { findDefaultSpawn, openWorld, readWorldFile } from '@portalspace/dats/node';
import { createBundledModels, DEFAULT_SEED, DEFAULT_SIZE, generateWorld } from '@portalspace/island';
import type { RuntimeOptions } from '@portalspace/runtime';
import { parsePlace, type Place } from '@portalspace/space';
import type { TestWorldOptions } from './types.ts';

/** The ground that a test world stands on. */
interface Stage extends Pick<RuntimeOptions, 'name' | 'bundled' | 'source'> {
  places: ReadonlyMap<string, Place>;
  spawn: Place;
  close?(): Promise<void>;
}

const ORIGIN: Place = { x: 0, y: 0 };

/** Generating takes seconds, so all the test worlds of a process share these. They only read them. */
let island: Promise<Stage> | undefined;
let bundled: Stage['bundled'];

async function generateStage(): Promise<Stage> {
  const { portal, cell, description } = generateWorld({ seed: DEFAULT_SEED, size: DEFAULT_SIZE });
  const records = createRecords(memorySource({ portal, cell }));
  const region = await records.get('Region', REGION_ID);
  const places = new Map(Object.entries(description.places).map(([name, text]) => [name, parsePlace(text)!]));
  const spawn = parsePlace(description.spawn, places) ?? ORIGIN;
  return { name: description.name, places, source: region && createDatSource(records, region), spawn };
}

async function datStage(path: string, onProblem: (message: string) => void): Promise<Stage> {
  const world = await openWorld(path, onProblem);
  try {
    const { name, places, spawn: given } = await readWorldFile(world.dats.path);
    const spawn = given ?? (await findDefaultSpawn(world)) ?? ORIGIN;
    return {
      name,
      places,
      source: createDatSource(world.records, world.region),
      spawn,
      close: () => world.dats.close(),
    };
  } catch (error) {
    await world.dats.close();
    throw error;
  }
}

export async function openStage(
  { dats, terrain }: TestWorldOptions,
  onProblem: (message: string) => void,
): Promise<Stage> {
  if (!bundled) {
    const { models, source } = createBundledModels();
    bundled = { models, library: createDatModels(createRecords(source)) };
  }
  if (dats !== undefined) return { ...(await datStage(dats, onProblem)), bundled };
  return { ...(terrain ? { spawn: ORIGIN, places: new Map() } : await (island ??= generateStage())), bundled };
}
