import { type OpenedWorld, openEntry, WORLD_TYPES, type WorldEntry } from '@portalspace/catalog/node';
import { createDatModels, createRecords } from '@portalspace/dats';
import { createBundledModels } from '@portalspace/island';
import type { RuntimeOptions } from '@portalspace/runtime';
import { parsePlace, type Place, PLACE_EXAMPLES } from '@portalspace/space';
import { z } from 'zod';
import type { TestWorldOptions } from './types.ts';

/** The ground that a test world stands on. */
interface Stage extends Pick<RuntimeOptions, 'name' | 'bundled' | 'source' | 'spawn' | 'placements'> {
  places: ReadonlyMap<string, Place>;
  close?(): Promise<void>;
}

const ORIGIN: Place = { x: 0, y: 0 };

/** Generating takes seconds, so all the test worlds of a process share these. They only read them. */
let island: Promise<OpenedWorld> | undefined;
let bundled: Stage['bundled'];

/** Tests are often not type-checked, and a misspelt key would otherwise test another world than was meant. */
function checkEntry({ type, ...fields }: WorldEntry): void {
  if (!Object.hasOwn(WORLD_TYPES, type))
    throw new TypeError(`world.type must be one of ${Object.keys(WORLD_TYPES).join(', ')}.`);
  const [issue] = z.strictObject(WORLD_TYPES[type]).safeParse(fields).error?.issues ?? [];
  if (issue)
    throw new TypeError(
      issue.path.length > 0 ? `world.${issue.path.join('.')} ${issue.message}.` : `world: ${issue.message}.`,
    );
}

/** Nothing for a world that is only a terrain. */
function entryOf({ world, dats, terrain }: TestWorldOptions): WorldEntry | undefined {
  if (world && dats !== undefined) throw new TypeError('Give "world" or "dats", not both.');
  if (world) checkEntry(world);
  if (dats !== undefined) return { type: 'dats', folder: dats };
  return world ?? (terrain ? undefined : { type: 'island' });
}

async function spawnOf({ spawn }: WorldEntry, world: OpenedWorld): Promise<Place> {
  const place = spawn === undefined ? ((await world.findSpawn()) ?? ORIGIN) : parsePlace(spawn, world.places);
  if (place) return place;
  throw new TypeError(`world.spawn: ${JSON.stringify(spawn)} is not a place. Write ${PLACE_EXAMPLES}.`);
}

export async function openStage(options: TestWorldOptions, onProblem: (message: string) => void): Promise<Stage> {
  const entry = entryOf(options);
  if (!bundled) {
    const { models, source } = createBundledModels();
    bundled = { models, library: createDatModels(createRecords(source)) };
  }
  if (!entry) return { spawn: ORIGIN, places: new Map(), bundled };
  const isShared = entry.type === 'island';
  const world = await (isShared ? (island ??= openEntry(entry)) : openEntry(entry, { onProblem }));
  const close = isShared ? undefined : world.close;
  try {
    return {
      name: world.name,
      places: world.places,
      source: world.source,
      placements: world.placements,
      spawn: await spawnOf(entry, world),
      bundled,
      close,
    };
  } catch (error) {
    await close?.();
    throw error;
  }
}
