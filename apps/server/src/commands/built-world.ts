import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type OpenedWorld, openEntry } from '@portalspace/catalog/node';
import { Refusal } from '@portalspace/common';
import { BuiltWorld, EditSet } from '@portalspace/edits';
import { DEFAULT_SEED, DEFAULT_SIZE } from '@portalspace/island';
import { type KnownDats, type Store, WORLD_FOLDER } from '@portalspace/store';
import { identifyWorld, rememberWorld } from '../serve/known-worlds.ts';
import { refuseToMoveGround, savedRecipeOf } from '../serve/saved-planet.ts';
import { bundledWorldFolder, foundationOf, storedEntryOf } from '../serve/served-world.ts';
import { type Flags, resolveForWorld, type Settings } from '../serve/settings.ts';
import { writeGeneratedWorld } from '../world-writer.ts';
import { withStore } from './data-folder.ts';
import { print, warn } from './output.ts';

type Purpose = 'read' | 'change';

/** A data folder that is new to the island is given one to change, as `serve` would give it. */
async function provideIsland(store: Store, { data, world }: Settings, purpose: Purpose): Promise<void> {
  const folder = bundledWorldFolder(data);
  if (existsSync(folder)) return;
  const isListed = world.id !== undefined;
  if (purpose === 'read' || store.tables.dats.all().some((known) => !isListed || known.folder === WORLD_FOLDER))
    throw new Refusal(
      isListed
        ? `${folder}, which holds the island, is missing. Serve ${world.id} once, or name another data folder with --data.`
        : `${resolve(data)} has no world of its own. Name the dats that it serves with --dats.`,
    );
  await writeGeneratedWorld(folder, { seed: DEFAULT_SEED, size: DEFAULT_SIZE });
  await print(`${resolve(data)} had no world, so the island was generated there.\n`);
}

/** Where a world's edits are kept. */
export interface Site {
  opened: OpenedWorld;
  data: string;
  store: Store;
  known: KnownDats;
}

const openWorld = ({ data, world }: Settings): Promise<OpenedWorld> =>
  openEntry(storedEntryOf(world.entry, data), { onProblem: warn });

async function openEdits(
  store: Store,
  settings: Settings,
  opened: OpenedWorld,
  purpose: Purpose,
): Promise<[BuiltWorld, Site]> {
  const { data, world: chosen } = settings;
  const dats = opened.dats?.folder;
  const known = await identifyWorld(store, data, { id: chosen.id, dats });
  const edits = new EditSet(await store.openEdits(known.world));
  if (purpose === 'change') {
    const saved = await savedRecipeOf(store, chosen.id, chosen.entry);
    if (saved) refuseToMoveGround(known.world, saved, opened.recipe!);
    rememberWorld(store, { ...known, ...(opened.recipe && { recipe: JSON.stringify(opened.recipe) }) });
  } else if (!store.tables.dats.all().some(({ world }) => world === known.world))
    warn(
      chosen.id === undefined
        ? `${resolve(data)} has never served the dats in ${dats?.path}. Name the right ones with --dats.`
        : `${resolve(data)} has never served the world ${chosen.id}. "portalspace saves list" shows its worlds.`,
    );
  return [new BuiltWorld(edits, await foundationOf(opened)), { opened, data, store, known }];
}

/** Changes the edits of `settings.world`, in a store that no server has open. */
export async function withEdits(
  store: Store,
  settings: Settings,
  work: (world: BuiltWorld) => Promise<void>,
): Promise<void> {
  if (settings.world.entry.type === 'island') await provideIsland(store, settings, 'change');
  const opened = await openWorld(settings);
  try {
    const [world] = await openEdits(store, settings, opened, 'change');
    await work(world);
  } finally {
    await opened.close();
  }
}

/** Opens the world that `serve` would, with its edits. To `change` them, no server may be running on the data folder. */
export async function withBuiltWorld(
  flags: Flags,
  purpose: Purpose,
  work: (world: BuiltWorld, site: Site) => Promise<string>,
): Promise<string> {
  const settings = resolveForWorld(flags, process.env);
  const { world: chosen } = settings;
  const changes = purpose === 'change';
  // A world that cannot be opened is refused before a data folder is made for it.
  let opened = chosen.entry.type === 'island' ? undefined : await openWorld(settings);
  try {
    return await withStore(settings, { alone: changes, creates: changes }, async (store) => {
      if (!opened) await provideIsland(store, settings, purpose);
      opened ??= await openWorld(settings);
      return work(...(await openEdits(store, settings, opened, purpose)));
    });
  } finally {
    await opened?.close();
  }
}
