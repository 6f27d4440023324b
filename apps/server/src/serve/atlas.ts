// Every entry of `worlds`, opened, with what they share.
import { existsSync } from 'node:fs';
import { openRecords } from '@portalspace/catalog/node';
import { Refusal } from '@portalspace/common';
import { createDatModels, hasHuman } from '@portalspace/dats';
import { dressAvatars } from '@portalspace/dats/node';
import { createBundledModels, DEFAULT_SEED, DEFAULT_SIZE } from '@portalspace/island';
import { bundledModelName, type ModelLibrary } from '@portalspace/space';
import type { ServedLibrary } from '../assets/routes.ts';
import { writeGeneratedWorld } from '../world-writer.ts';
import { refuseToReplaceSavedWorld } from './saved-world.ts';
import {
  bundledWorldFolder,
  CACHE_BYTES_MAX,
  openServedWorld,
  type ServedWorld,
  type WorldOpening,
} from './served-world.ts';
import type { ChosenWorld } from './settings.ts';

export interface Atlas {
  /** By id, in the settings' order. */
  worlds: ReadonlyMap<string, ServedWorld>;
  first: ServedWorld;
  bundled: { served: ServedLibrary; library: ModelLibrary; models: ReadonlyMap<string, number> };
  /** The models that players are given, in turn. */
  avatars: string[];
  close(): Promise<unknown>;
}

/** The island is generated on first use. */
async function provideIsland({ settings: { data, worlds }, store }: WorldOpening): Promise<void> {
  const folder = bundledWorldFolder(data);
  if (!worlds.some(({ entry }) => entry.type === 'island') || existsSync(folder)) return;
  await refuseToReplaceSavedWorld(store, folder);
  await writeGeneratedWorld(folder, { seed: DEFAULT_SEED, size: DEFAULT_SIZE }).catch((error: unknown) => {
    // Two nodes that share a folder may both make it. It appears whole, and is the same from either.
    if (!existsSync(folder)) throw error;
  });
}

/** Dats that have people of their own dress the players too, unless those can travel to where the dats are not. */
async function avatarsOf([{ opened }, ...others]: ServedWorld[]): Promise<string[] | undefined> {
  const { dats } = opened;
  if (others.length > 0 || !dats?.folder || !(await hasHuman(dats.records))) return undefined;
  return dressAvatars({ ...dats, dats: dats.folder });
}

/** One refusal names every world that has a fault, so that all can be mended before the next try. */
function failureOf(failures: { chosen: ChosenWorld; error: unknown }[]): unknown {
  const bug = failures.find(({ error }) => !(error instanceof Refusal));
  if (bug) return bug.error;
  const lines = failures.map(
    ({ chosen: { id }, error }) =>
      `${id === undefined ? '' : `The world ${id} cannot be opened. `}${(error as Refusal).message}`,
  );
  return new Refusal(lines.join('\n'));
}

/** The worlds are read side by side. If any cannot be, none is left open. */
export async function openAtlas(opening: WorldOpening): Promise<Atlas> {
  const { settings, pause } = opening;
  await provideIsland(opening);
  const results = await Promise.allSettled(settings.worlds.map((chosen) => openServedWorld(chosen, opening)));
  const worlds = results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  const close = (): Promise<unknown> => Promise.all(worlds.map(({ opened }) => opened.close()));
  try {
    const failures = results.flatMap((result, at) =>
      result.status === 'rejected' ? [{ chosen: settings.worlds[at], error: result.reason as unknown }] : [],
    );
    if (failures.length > 0) throw failureOf(failures);
    const { source, revision, models, avatars } = createBundledModels();
    const dats = openRecords(source, { cacheBytesMax: CACHE_BYTES_MAX, pause });
    return {
      worlds: new Map(worlds.map((world) => [world.id, world])),
      first: worlds[0],
      bundled: { served: { revision, dats }, library: createDatModels(dats.records), models },
      avatars: (await avatarsOf(worlds)) ?? avatars.map(bundledModelName),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
