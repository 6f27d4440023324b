import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { DatFolder } from '@portalspace/dat-files';
import type { Logger } from '@portalspace/plugin-host';
import type { WorldStorage } from '@portalspace/runtime';
import type { KnownWorld, Store } from '@portalspace/store';
import { Refusal } from '@portalspace/world';

export interface WorldToSave {
  name: string;
  dats: DatFolder;
  /** For the world in the data folder: the flags of `world generate` that made it. */
  recipe: string | undefined;
}

/** The high-resolution dat holds only images, so adding it leaves a world the same. */
const pathsOf = ({ files }: DatFolder): string[] => [files.portal.path, files.cell.path];

/** It has the inode's change time, which no program can set. A copy or a move only means hashing once more. */
async function stampOf(dats: DatFolder): Promise<string> {
  const stats = await Promise.all(pathsOf(dats).map((path) => stat(path, { bigint: true })));
  return stats.map(({ ino, size, mtimeNs, ctimeNs }) => `${ino} ${size} ${mtimeNs} ${ctimeNs}`).join();
}

async function hashOf(dats: DatFolder): Promise<string> {
  const hash = createHash('sha256');
  for (const path of pathsOf(dats)) {
    for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk as Buffer);
  }
  return hash.digest('hex').slice(0, 16);
}

/** A world is known by the bytes of its dats, wherever they lie. */
export async function worldIdOf(store: Store, dats: DatFolder): Promise<string> {
  const stamp = await stampOf(dats);
  return store.tables.worlds.all().find((world) => world.stamp === stamp)?.id ?? hashOf(dats);
}

/** The one that was served last comes first. */
async function worldsWithSaves(store: Store): Promise<KnownWorld[]> {
  const ids = await store.listSavedWorlds();
  return ids.flatMap((id) => store.tables.worlds.get(id) ?? []).toSorted((a, b) => b.servedAt - a.servedAt);
}

/** Call before generating a world at `folder`: this version may not make the same one as that which has saves. */
export async function refuseToReplaceSavedWorld(store: Store, folder: string): Promise<void> {
  const lost = (await worldsWithSaves(store)).find(({ recipe }) => recipe !== null);
  if (!lost) return;
  throw new Refusal(
    `${folder} is missing, and ${lost.name}, the world that was there, has saves. Put the folder back, restore a backup, ` +
      `or run "portalspace world generate --out ${folder} ${lost.recipe}". If that makes the same dats, the saves ` +
      'apply again. If the generator has changed, it is a new world, and they stay unused.',
  );
}

export async function openWorldStorage(
  store: Store,
  { name, dats, recipe }: WorldToSave,
  log: Logger,
): Promise<WorldStorage> {
  const { worlds } = store.tables;
  const stamp = await stampOf(dats);
  const id = await worldIdOf(store, dats);
  const [previous] = worlds.get(id) ? [] : await worldsWithSaves(store);
  if (previous) {
    log.warn(
      { world: id, previous: previous.id },
      `These dats have not been served here before, so the world starts afresh. The saves of ${previous.name} are kept for when its dats return.`,
    );
  }
  worlds.put({ id, name, stamp, recipe: recipe ?? worlds.get(id)?.recipe ?? null, servedAt: Date.now() });
  return store.openWorld(id);
}
