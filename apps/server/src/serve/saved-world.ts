import { type Logger, Refusal } from '@portalspace/common';
import { type KnownDats, type Store, WORLD_FOLDER } from '@portalspace/store';
import { type DatFolder, readWorldFile } from '@portalspace/dats/node';
import { DEFAULT_SEED, DEFAULT_SIZE } from '@portalspace/island';
import { identifyWorld, listKnownWorlds } from './known-worlds.ts';
import type { ChosenWorld, Settings } from './settings.ts';

const listSaved = async (store: Store): Promise<string[]> => (await store.savedWorlds.list()).map(({ id }) => id);

/** Call before generating a world at `folder`: this version may not make the same one as that which has saves. */
export async function refuseToReplaceSavedWorld(store: Store, folder: string): Promise<void> {
  const saved = await listSaved(store);
  const lost = listKnownWorlds(store).find(
    (known) => known.folder === WORLD_FOLDER && known.recipe !== null && saved.includes(known.world),
  );
  if (!lost) return;
  throw new Refusal(
    `${folder} is missing, and ${lost.name}, the world that was there, has saves. Put the folder back, restore a backup, ` +
      `or make it again with "portalspace world generate --out ${folder} ${lost.recipe}".`,
  );
}

/** The flags of `world generate` that made an island. */
async function recipeOf({ path }: DatFolder): Promise<string> {
  const { seed = DEFAULT_SEED, size = DEFAULT_SIZE } = (await readWorldFile(path)).generator ?? {};
  return `--seed ${seed} --size ${size}`;
}

/** Finds which world is about to be served. Resolves with the row that says that it was, for `rememberWorld`. */
export async function identifyServed(
  store: Store,
  { data, worlds }: Settings,
  { chosen, name, dats, planet }: { chosen: ChosenWorld; name: string; dats: DatFolder | undefined; planet?: object },
  log: Logger,
): Promise<KnownDats> {
  const { id, entry } = chosen;
  const found = await identifyWorld(store, data, { id, dats });
  const served = listKnownWorlds(store).filter(({ servedAt }) => servedAt > 0);
  const saved = served.some((dats) => dats.world === found.world) ? [] : await listSaved(store);
  const previous = served.find(({ world }) => saved.includes(world) && !worlds.some((listed) => listed.id === world));
  if (previous && !saved.includes(found.world)) {
    const what = id === undefined ? 'These dats are' : 'The settings name';
    log.warn(
      { world: found.world, previous: previous.world },
      `${what} a new world, ${found.world}, which starts afresh. The saves of ${previous.world} are kept. To ` +
        `bring them here, stop the server and run "portalspace saves move ${previous.world} ${found.world}".`,
    );
  }
  const recipe =
    dats && entry.type === 'island' ? await recipeOf(dats) : planet ? JSON.stringify(planet) : found.recipe;
  // The first world holds the game's admissions, and commands find it as the one that was served last.
  const servedAt = chosen === worlds[0] ? Date.now() : Math.floor(performance.timeOrigin);
  return { ...found, name, recipe, servedAt };
}
