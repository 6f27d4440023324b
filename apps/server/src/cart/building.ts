// What builders have made, on its way from one data folder through a cart to another.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openEntry } from '@portalspace/catalog/node';
import { decodeText, Refusal } from '@portalspace/common';
import { readWorldFile } from '@portalspace/dats/node';
import { EditSet, formatEdits, importEdits, NO_EDITS } from '@portalspace/edits';
import { SEED_MAX, SIZE_MAX } from '@portalspace/island';
import { importPath, type Store } from '@portalspace/store';
import { z } from 'zod';
import { publishScripts } from '../build/script-authors.ts';
import { importUploads, listUploads } from '../build/uploads.ts';
import { withEdits } from '../commands/built-world.ts';
import { warn } from '../commands/output.ts';
import { identifyWorld } from '../serve/known-worlds.ts';
import { bundledWorldFolder, storedEntryOf } from '../serve/served-world.ts';
import { refuseToReplaceSavedWorld } from '../serve/saved-world.ts';
import type { ChosenWorld, Settings } from '../serve/settings.ts';
import { writeGeneratedWorld } from '../world-writer.ts';
import type { Packing } from './packing.ts';

/** Everything here lies under one folder of the cart, apart from the author's own files. */
const UPLOADS_PATH = '.built/uploads';
/** The seed and the size of the island that was built on. */
const ISLAND_PATH = '.built/island.json';
const editsPathOf = ({ id }: ChosenWorld): string =>
  id === undefined ? '.built/edits.yaml' : `.built/edits-${id}.yaml`;

const recipeSchema = z.object({ seed: z.int().min(0).max(SEED_MAX), size: z.int().min(1).max(SIZE_MAX) });
const hashOf = (content: string | Buffer): string => createHash('sha256').update(content).digest('hex');
const hasIsland = ({ worlds }: Settings): boolean => worlds.some(({ entry }) => entry.type === 'island');

/** The id that a world's edits are under. A world that is not listed is known by its dats. */
async function savedIdOf(store: Store, data: string, { id, entry }: ChosenWorld): Promise<string | undefined> {
  if (id !== undefined) return id;
  if (entry.type === 'island' && !existsSync(bundledWorldFolder(data))) return undefined;
  const opened = await openEntry(storedEntryOf(entry, data));
  return (await identifyWorld(store, data, { dats: opened.dats?.folder }).finally(() => opened.close())).world;
}

/** Edits and uploads name no player, and nothing else is read from the data folder. */
export async function packBuilding(packing: Packing, store: Store, settings: Settings): Promise<void> {
  const { data } = settings;
  for (const world of settings.worlds) {
    const id = await savedIdOf(store, data, world);
    if (id === undefined) continue;
    const edits = new EditSet(await store.openEdits(id)).detach();
    await publishScripts(store, edits, (what, why) => packing.leaveOut(what, why));
    const text = formatEdits(edits);
    if (text !== NO_EDITS) packing.add(editsPathOf(world), Buffer.from(text));
    if (existsSync(importPath(data, id)))
      packing.leaveOut(`What was imported into ${id}`, 'each host runs "portalspace import" on their own copy');
  }
  for (const { name, path } of await listUploads(data)) packing.add(`${UPLOADS_PATH}/${name}`, path);
  if (!hasIsland(settings) || !existsSync(bundledWorldFolder(data))) return;
  const recipe = recipeSchema.safeParse((await readWorldFile(bundledWorldFolder(data))).generator).data;
  if (recipe) packing.add(ISLAND_PATH, Buffer.from(JSON.stringify(recipe)));
}

async function unpackIsland(store: Store, settings: Settings, path: string): Promise<void> {
  const folder = bundledWorldFolder(settings.data);
  if (!hasIsland(settings) || !existsSync(path) || existsSync(folder)) return;
  const recipe = await readFile(path, 'utf8')
    .then((text) => recipeSchema.parse(JSON.parse(text)))
    .catch(() => Promise.reject(new Refusal(`${path} is damaged. Ask for the cart again.`)));
  await refuseToReplaceSavedWorld(store, folder);
  await writeGeneratedWorld(folder, recipe);
}

/**
 * Each version of a cart's edits is imported once, so that what the host changes afterwards lasts. It replaces the
 * version before, unless the host has built too: then it is laid over what is there.
 */
async function unpackEdits(store: Store, settings: Settings, world: ChosenWorld, name: string): Promise<void> {
  const text = existsSync(name) ? decodeText(await readFile(name)) : NO_EDITS;
  const fact = `cart-edits:${world.id ?? ''}`;
  const [imported = hashOf(NO_EDITS), unbuilt = hashOf(NO_EDITS)] =
    store.tables.facts.get(fact)?.value.split(' ') ?? [];
  if (imported === hashOf(text)) return;
  await withEdits(store, { ...settings, world }, async (built) => {
    const replace = hashOf(formatEdits(built.edits)) === unbuilt;
    await importEdits(built, { name, text }, { replace });
    if (!replace) warn(`${world.id ?? 'The world'} has been built in here, so the cart's edits were laid over yours.`);
    store.tables.facts.put({ id: fact, value: `${hashOf(text)} ${replace ? hashOf(formatEdits(built.edits)) : '-'}` });
  });
}

/** A model replaces the one that an earlier version of the cart brought, and never one that the host has added. */
async function unpackUploads({ tables: { facts } }: Store, data: string, folder: string): Promise<void> {
  const present = new Map((await listUploads(data)).map(({ name, path }) => [name, path]));
  const due = [];
  for (const name of existsSync(folder) ? await readdir(folder) : []) {
    const [path, id] = [join(folder, name), `cart-upload:${name}`];
    const [hash, imported] = [hashOf(await readFile(path)), facts.get(id)?.value];
    const own = present.has(name) ? hashOf(await readFile(present.get(name)!)) : undefined;
    if (own === hash) facts.put({ id, value: hash });
    else if (own === undefined || own === imported) due.push({ name, path, fact: { id, value: hash } });
    else warn(`The cart has a model called ${name}, and so do you. Yours is shown in its place.`);
  }
  await importUploads(data, due);
  for (const { fact } of due) facts.put(fact);
}

/** `folder` is where the cart has been unpacked. */
export async function unpackBuilding(store: Store, settings: Settings, folder: string): Promise<void> {
  await unpackUploads(store, settings.data, join(folder, UPLOADS_PATH));
  await unpackIsland(store, settings, join(folder, ISLAND_PATH));
  for (const world of settings.worlds) await unpackEdits(store, settings, world, join(folder, editsPathOf(world)));
}
