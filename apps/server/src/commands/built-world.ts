import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type DatFolder, openWorld } from '@portalspace/dat-files';
import { BuiltWorld, EditSet } from '@portalspace/edits';
import { openStore, type Store, STORE_FILE } from '@portalspace/store';
import { Refusal } from '@portalspace/world';
import { DEFAULT_SEED, DEFAULT_SIZE } from '@portalspace/worldgen';
import { STORE_WORKER } from '../installation.ts';
import { identifyDats, rememberDats } from '../serve/known-worlds.ts';
import { bundledWorldFolder } from '../serve/served-world.ts';
import { type Flags, resolveSettings } from '../serve/settings.ts';
import { writeGeneratedWorld } from '../world-writer.ts';
import { SILENCE } from './desk.ts';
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

/** A large import takes longer to write than `close` waits. If writing fails, it is `close` that says why. */
async function untilSaved(store: Store): Promise<void> {
  for (let isSaved = false; !isSaved && store.health.failures === 0;) isSaved = await store.savedWithin(500);
}

/** Opens the world that `serve` would, with its edits. To `change` them, no server may be running on the data folder. */
export async function withBuiltWorld(
  flags: Flags,
  purpose: Purpose,
  work: (world: BuiltWorld, dats: DatFolder) => Promise<string>,
): Promise<string> {
  const { data, dats: given } = resolveSettings(flags, process.env);
  if (purpose === 'read' && !existsSync(resolve(data, STORE_FILE)))
    throw new Refusal(`No server has run in ${resolve(data)}. Name its data folder with --data.`);
  // Dats that cannot be opened are refused before a data folder is made for them.
  let opened = given === undefined ? undefined : await openWorld(given, warn);
  try {
    const store = await openStore({ folder: data, worker: STORE_WORKER, log: SILENCE, besideServer: true });
    try {
      if (purpose === 'change' && !store.isOwner)
        throw new Refusal(`A server is running on ${resolve(data)}. Stop it, and try again.`);
      opened ??= await openWorld(await islandOf(store, data, purpose), warn);
      const { dats, records, region } = opened;
      const known = await identifyDats(store, data, dats);
      const storage = await store.openEdits(known.world);
      if (purpose === 'change') rememberDats(store, known);
      else if (!store.tables.dats.all().some(({ world }) => world === known.world))
        warn(`${resolve(data)} has never served the dats in ${dats.path}. Name the right ones with --dats.`);
      const summary = await work(new BuiltWorld(new EditSet(storage), { records, region }), dats);
      await untilSaved(store);
      return summary;
    } finally {
      await store.close();
    }
  } finally {
    await opened?.dats.close();
  }
}
