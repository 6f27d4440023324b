import { REGION_ID } from '@portalspace/dat';
import { memorySource } from '@portalspace/dats';
import { DEFAULT_SEED, DEFAULT_SIZE, generateWorld } from '@portalspace/island';
import { parsePlace } from '@portalspace/space';
import { partsOf } from './dats.ts';
import type { OpenedWorld, OpenOptions } from './opened.ts';
import { openRecords } from './records.ts';

/** Generating takes seconds, so a process does it once. */
let island: ReturnType<typeof generateWorld> | undefined;

export async function openIsland(options: OpenOptions): Promise<OpenedWorld> {
  const { portal, cell, description } = (island ??= generateWorld({ seed: DEFAULT_SEED, size: DEFAULT_SIZE }));
  const opened = openRecords(memorySource({ portal, cell }), options);
  const region = { ...(await opened.records.get('Region', REGION_ID))!, deepWater: description.water === 'deep' };
  const places = new Map(Object.entries(description.places).map(([name, text]) => [name, parsePlace(text)!]));
  return {
    ...partsOf({ ...opened, region }),
    name: description.name,
    places,
    findSpawn: () => Promise.resolve(parsePlace(description.spawn, places)),
    close: () => Promise.resolve(),
  };
}
