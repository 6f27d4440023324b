import { type Logger, Refusal } from '@portalspace/common';
import { type KnownDats, type Store, WORLD_FOLDER } from '@portalspace/store';
import type { DatFolder } from '@portalspace/dats/node';
import { identifyDats, listKnownDats, rememberDats } from './known-worlds.ts';

export interface WorldToSave {
  name: string;
  dats: DatFolder;
  /** For the world in the data folder: the flags of `world generate` that made it. */
  recipe: string | undefined;
}

const listSaved = async (store: Store): Promise<string[]> => (await store.savedWorlds.list()).map(({ id }) => id);

/** Call before generating a world at `folder`: this version may not make the same one as that which has saves. */
export async function refuseToReplaceSavedWorld(store: Store, folder: string): Promise<void> {
  const lost = listKnownDats(store).find((dats) => dats.folder === WORLD_FOLDER && dats.recipe !== null);
  if (!lost || !(await listSaved(store)).includes(lost.world)) return;
  throw new Refusal(
    `${folder} is missing, and ${lost.name}, the world that was there, has saves. Put the folder back, restore a backup, ` +
      `or make it again with "portalspace world generate --out ${folder} ${lost.recipe}".`,
  );
}

/** Finds which world is about to be served, and records that it was. */
export async function noteServing(store: Store, data: string, world: WorldToSave, log: Logger): Promise<KnownDats> {
  const found = await identifyDats(store, data, world.dats);
  const served = listKnownDats(store).filter(({ servedAt }) => servedAt > 0);
  const saved = served.some((dats) => dats.world === found.world) ? [] : await listSaved(store);
  const previous = served.find((dats) => saved.includes(dats.world));
  if (previous && !saved.includes(found.world)) {
    log.warn(
      { world: found.world, previous: previous.world },
      `These dats are a new world, ${found.world}, which starts afresh. The saves of ${previous.world} are kept. To ` +
        `bring them here, stop the server and run "portalspace saves move ${previous.world} ${found.world}".`,
    );
  }
  rememberDats(store, { ...found, name: world.name, recipe: world.recipe ?? found.recipe, servedAt: Date.now() });
  return found;
}
