// Which worlds a data folder has opened, and which of them a folder of dats is.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, isAbsolute, relative, resolve } from 'node:path';
import { freeWorldId, ISLAND_ID, type KnownDats, type Store, WORLD_FOLDER } from '@portalspace/store';
import type { DatFolder } from '@portalspace/dats/node';

/** Each patch adds one. The oldest are forgotten, which matters only if they come back in a folder that is new too. */
const DATS_PER_WORLD_MAX = 100;

/** What is recorded of a world that is made of something else. */
const NO_DATS: KnownDats = {
  id: 'listed',
  world: '',
  hash: '',
  folder: null,
  stamp: '',
  name: '',
  recipe: null,
  servedAt: 0,
};

/** The high-resolution dat holds only images, so adding it changes nothing here. */
const pathsOf = ({ files }: DatFolder): string[] => [files.portal.path, files.cell.path];

/** Each has the inode's change time, which no program can set. A copy or a move only means hashing once more. */
async function stampsOf(dats: DatFolder): Promise<string[]> {
  const stats = await Promise.all(pathsOf(dats).map((path) => stat(path, { bigint: true })));
  return stats.map(({ ino, size, mtimeNs, ctimeNs }) => `${ino} ${size} ${mtimeNs} ${ctimeNs}`);
}

async function hashOf(dats: DatFolder): Promise<string> {
  const hash = createHash('sha256');
  for (const path of pathsOf(dats)) {
    for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk as Buffer);
  }
  return hash.digest('hex').slice(0, 16);
}

/** A data folder may be moved, and what lies in it with it. */
function folderOf(data: string, { path }: DatFolder): string {
  const inner = relative(resolve(data), path);
  return inner.startsWith('..') || isAbsolute(inner) ? path : inner;
}

/** Those that were served last come first. */
export const listKnownWorlds = (store: Store): KnownDats[] =>
  store.tables.dats.all().toSorted((a, b) => b.servedAt - a.servedAt);

/**
 * Dats are the world that had the same bytes, wherever they lay. Failing that they are the world that was in their
 * folder, or that had one of the two files. Any others are a new world, named after their folder.
 */
async function identifyDats(store: Store, data: string, dats: DatFolder): Promise<KnownDats> {
  const known = listKnownWorlds(store);
  const [stamps, folder] = [await stampsOf(dats), folderOf(data, dats)];
  const stamp = stamps.join();
  const hash = known.find((other) => other.stamp === stamp)?.hash ?? (await hashOf(dats));
  const id = `${hash} ${folder}`;
  const same = store.tables.dats.get(id);
  if (same) return { ...same, stamp };
  const kin =
    known.find((other) => other.hash === hash) ??
    known.find((other) => other.folder === folder) ??
    known.find((other) => stamps.some((one) => other.stamp.split(',').includes(one)));
  const taken = [ISLAND_ID, ...known.map(({ world }) => world)];
  const world = kin?.world ?? (folder === WORLD_FOLDER ? ISLAND_ID : freeWorldId(basename(dats.path), taken));
  return { id, world, hash, folder, stamp, name: kin?.name ?? '', recipe: null, servedAt: 0 };
}

/**
 * A world that `worlds` lists is the one with its `id`, whatever it is made of. Its row is kept apart from the one that
 * the same dats have without an id, so that they are their old world again if `worlds` is removed.
 */
export async function identifyWorld(
  store: Store,
  data: string,
  { id, dats }: { id?: string; dats?: DatFolder },
): Promise<KnownDats> {
  const found = dats ? await identifyDats(store, data, dats) : NO_DATS;
  if (id === undefined) return found;
  const row = `${found.id} ${id}`;
  const { name = '', recipe = null, servedAt = 0 } = store.tables.dats.get(row) ?? {};
  return { ...found, id: row, world: id, name, recipe, servedAt };
}

export function rememberWorld(store: Store, dats: KnownDats): void {
  const others = listKnownWorlds(store).filter(({ id, world }) => world === dats.world && id !== dats.id);
  for (const { id } of others.slice(DATS_PER_WORLD_MAX - 1)) store.tables.dats.delete(id);
  store.tables.dats.put(dats);
}
