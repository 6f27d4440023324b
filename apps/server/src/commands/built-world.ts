import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type DatFolder, openWorld } from '@portalspace/dat-files';
import { BuiltWorld, EditSet } from '@portalspace/edits';
import { openStore, STORE_FILE } from '@portalspace/store';
import { Refusal } from '@portalspace/world';
import { STORE_WORKER } from '../installation.ts';
import { identifyDats, rememberDats } from '../serve/known-worlds.ts';
import { bundledWorldFolder } from '../serve/served-world.ts';
import { type Flags, resolveSettings } from '../serve/settings.ts';
import { SILENCE } from './desk.ts';
import { warn } from './output.ts';

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Opens the world that `serve` would, with its edits. To `change` them, no server may be running on the data folder. */
export async function withBuiltWorld(
  flags: Flags,
  purpose: 'read' | 'change',
  work: (world: BuiltWorld, dats: DatFolder) => Promise<string>,
): Promise<string> {
  const { data, dats: given } = resolveSettings(flags, process.env);
  if (!existsSync(resolve(data, STORE_FILE)) && (purpose === 'read' || given === undefined))
    throw new Refusal(`No server has run in ${resolve(data)}. Name its data folder with --data.`);
  const folder = given ?? bundledWorldFolder(data);
  if (!existsSync(folder) && given === undefined)
    throw new Refusal(`${resolve(data)} has no world of its own. Name the dats that it serves with --dats.`);
  const { dats, records, region } = await openWorld(folder, warn);
  try {
    const store = await openStore({ folder: data, worker: STORE_WORKER, log: SILENCE, besideServer: true });
    try {
      if (purpose === 'change' && !store.isOwner)
        throw new Refusal(`A server is running on ${resolve(data)}. Stop it, and try again.`);
      const known = await identifyDats(store, data, dats);
      const storage = await store.openEdits(known.world);
      if (purpose === 'change') rememberDats(store, known);
      else if (!store.tables.dats.all().some(({ world }) => world === known.world))
        warn(`${resolve(data)} has never served the dats in ${dats.path}. Name the right ones with --dats.`);
      return await work(new BuiltWorld(new EditSet(storage), { records, region }), dats);
    } finally {
      await store.close();
    }
  } finally {
    await dats.close();
  }
}
