import { type OpenedDats, type OpenedWorld, openEntry, type WorldEntry } from '@portalspace/catalog/node';
import { createDatModels, createRecords } from '@portalspace/dats';
import { createBundledModels } from '@portalspace/island';
import type { RuntimeOptions } from '@portalspace/runtime';
import { parsePlace, type Place, PLACE_EXAMPLES } from '@portalspace/space';

/** The ground that a test world stands on. */
export interface Stage extends Pick<RuntimeOptions, 'name' | 'bundled' | 'source' | 'spawn' | 'placements'> {
  places: ReadonlyMap<string, Place>;
  /** Absent for a terrain. */
  opened?: OpenedWorld;
  close?(): Promise<void>;
}

type Bundled = NonNullable<Stage['bundled']> & Required<Pick<Library, 'revision' | 'dats'>>;

/** What a client could fetch of a world, or of the bundled models. */
export interface Library {
  revision: string;
  dats?: Pick<OpenedDats, 'bytes' | 'records'>;
  files?: OpenedWorld['files'];
}

const ORIGIN: Place = { x: 0, y: 0 };

/** Generating takes seconds, so all the test worlds of a process share these. They only read them. */
let island: Promise<OpenedWorld> | undefined;
let bundledModels: Bundled | undefined;

export function openBundled(): Bundled {
  if (bundledModels) return bundledModels;
  const { models, source, revision } = createBundledModels();
  const records = createRecords(source);
  return (bundledModels = { models, library: createDatModels(records), revision, dats: { bytes: source, records } });
}

async function spawnOf({ spawn }: WorldEntry, world: OpenedWorld): Promise<Place> {
  const place = spawn === undefined ? ((await world.findSpawn()) ?? ORIGIN) : parsePlace(spawn, world.places);
  if (place) return place;
  throw new TypeError(`world.spawn: ${JSON.stringify(spawn)} is not a place. Write ${PLACE_EXAMPLES}.`);
}

/** Without an entry it is only a terrain. */
export async function openStage(entry: WorldEntry | undefined, onProblem: (message: string) => void): Promise<Stage> {
  const bundled = openBundled();
  if (!entry) return { spawn: ORIGIN, places: new Map(), bundled };
  const isShared = entry.type === 'island' && Object.keys(entry).length === 1;
  const world = await (isShared ? (island ??= openEntry(entry)) : openEntry(entry, { onProblem }));
  const close = isShared ? undefined : world.close;
  try {
    return {
      opened: world,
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
