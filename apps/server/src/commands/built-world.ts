import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { BuiltWorld, EditSet } from '@portalspace/edits';
import type { KnownDats, Store } from '@portalspace/store';
import { type DatFolder, openWorld } from '@portalspace/dats/node';
import { DEFAULT_SEED, DEFAULT_SIZE } from '@portalspace/island';
import { identifyDats, rememberDats } from '../serve/known-worlds.ts';
import { bundledWorldFolder } from '../serve/served-world.ts';
import { type Flags, resolveSettings } from '../serve/settings.ts';
import { readUnbakedHeights } from '../serve/unbaked-heights.ts';
import { writeGeneratedWorld } from '../world-writer.ts';
import { withStore } from './data-folder.ts';
import { print, warn } from './output.ts';

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

type Purpose = 'read' | 'change';

/** The folder of the island. A data folder that knows no world yet is given one to change, as `serve` would give it. */
async function islandOf(store: Store, data: string, purpose: Purpose): Promise<string> {
  const folder = bundledWorldFolder(data);
  if (existsSync(folder)) return folder;
  if (purpose === 'read' || store.tables.dats.all().length > 0)
    throw new Refusal(`${resolve(data)} has no world of its own. Name the dats that it serves with --dats.`);
  await writeGeneratedWorld(folder, { seed: DEFAULT_SEED, size: DEFAULT_SIZE });
  await print(`${resolve(data)} had no world, so the island was generated there.\n`);
  return folder;
}

/** Where a world's edits are kept. */
export interface Site {
  dats: DatFolder;
  data: string;
  store: Store;
  known: KnownDats;
}

/** Opens the world that `serve` would, with its edits. To `change` them, no server may be running on the data folder. */
export async function withBuiltWorld(
  flags: Flags,
  purpose: Purpose,
  work: (world: BuiltWorld, site: Site) => Promise<string>,
): Promise<string> {
  const { data, dats: given } = resolveSettings(flags, process.env);
  const changes = purpose === 'change';
  // Dats that cannot be opened are refused before a data folder is made for them.
  let opened = given === undefined ? undefined : await openWorld(given, warn);
  try {
    return await withStore(data, { alone: changes, creates: changes }, async (store) => {
      opened ??= await openWorld(await islandOf(store, data, purpose), warn);
      const { dats, records, region } = opened;
      const known = await identifyDats(store, data, dats);
      const edits = new EditSet(await store.openEdits(known.world));
      if (changes) rememberDats(store, known);
      else if (!store.tables.dats.all().some(({ world }) => world === known.world))
        warn(`${resolve(data)} has never served the dats in ${dats.path}. Name the right ones with --dats.`);
      const world = new BuiltWorld(edits, { records, region, unbaked: await readUnbakedHeights(dats) });
      return work(world, { dats, data, store, known });
    });
  } finally {
    await opened?.dats.close();
  }
}
