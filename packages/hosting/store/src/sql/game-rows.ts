// A game's players are saved under one of its worlds, its home. These rows say which, and bring other worlds' players there.
import { Refusal } from '@portalspace/common';
import { freeWorldId } from '../world-ids.ts';
import type { Database } from './database.ts';
import { loadValues, loadWorld, writeWorld } from './world-rows.ts';

/** Players' values that a world and the home both had, and that world's game-wide values. */
export interface Clash {
  world: string;
  count: number;
  /** The id under which that world's are kept. */
  aside: string;
}

/** The names under which the runtime keeps a plugin's game-wide values, and their version. */
const GAME_VALUES = '%/game';
const NO_CROWD = new Float64Array();

async function countPlayers(db: Database): Promise<Map<string, number>> {
  const rows = await db
    .selectFrom('players')
    .select(({ fn }) => ['world', fn.countAll<number>().as('count')])
    .groupBy('world')
    .execute();
  return new Map(rows.map(({ world, count }) => [world, count]));
}

/** Whether it has values that only a home has: players', or a plugin's for the whole game. */
async function hasHomeValues(db: Database, world: string): Promise<boolean> {
  const values = db.selectFrom('pluginValues').select('key').where('world', '=', world).limit(1);
  const found =
    (await values.where('playerId', '>', 0).executeTakeFirst()) ??
    (await values.where('playerId', '=', 0).where('plugin', 'like', GAME_VALUES).executeTakeFirst());
  return found !== undefined;
}

/**
 * A home stays the home however the settings' worlds are ordered, even once it is no longer among them. It gives way
 * only to a larger game's, as when years of saves are moved to a world that has just been tried out.
 */
async function chooseHome(db: Database, ids: readonly string[]): Promise<string> {
  const counts = await countPlayers(db);
  const rows = await db.selectFrom('homes').selectAll().execute();
  const recorded = ids.flatMap((id) => rows.find(({ world }) => world === id)?.home ?? []);
  const crowdOf = (world: string): number => counts.get(world) ?? 0;
  const [largest] = [...recorded, ...ids].toSorted((a, b) => crowdOf(b) - crowdOf(a));
  const home = recorded.find((other) => crowdOf(other) > 0) ?? largest;
  const isOutgrown = ids.includes(home) && crowdOf(largest) > crowdOf(home) && (await hasHomeValues(db, largest));
  return isOutgrown ? largest : home;
}

/** Whether the world has a home's values, or knows a player by another id than the home does. */
async function isApart(db: Database, world: string, home: string): Promise<boolean> {
  const stranger = db
    .selectFrom('players as own')
    .leftJoin('players as known', (join) =>
      join.on('known.world', '=', home).onRef('known.accountId', '=', 'own.accountId').onRef('known.id', '=', 'own.id'),
    )
    .select('own.id')
    .where('own.world', '=', world)
    .where('known.id', 'is', null);
  return (await stranger.limit(1).executeTakeFirst()) !== undefined || hasHomeValues(db, world);
}

/** They often name players by id, and those ids are about to change. Returns how many there were. */
async function setGameValuesAside(db: Database, world: string, aside: string): Promise<number> {
  const { numUpdatedRows } = await db
    .updateTable('pluginValues')
    .set({ world: aside })
    .where('world', '=', world)
    .where('playerId', '=', 0)
    .where('plugin', 'like', GAME_VALUES)
    .executeTakeFirstOrThrow();
  return Number(numUpdatedRows);
}

/** Gives the world's players the ids that the game knows them by, and the game their values. */
async function adopt(db: Database, world: string, home: string): Promise<Clash[]> {
  // Loaded only here, since the whole runtime would otherwise be in the store's thread at every start.
  const { SavedPlayers } = await import('@portalspace/runtime');
  const [own, game] = [await loadWorld(db, world), await loadWorld(db, home)];
  const places = new SavedPlayers(own);
  const register = new SavedPlayers(game);
  const aside = freeWorldId(`${world}-replaced`, await listWorlds(db));
  let count = await setGameValuesAside(db, world, aside);
  const write = (id: string, changes: Partial<typeof own>, { ageSeconds, crowd } = own): Promise<void> =>
    writeWorld(db, id, { ageSeconds, crowd, players: [], values: [], ...changes });
  const addressOf = ({ plugin, key }: { plugin: string; key: string }): string => `${plugin}\0${key}`;

  await db.deleteFrom('players').where('world', '=', world).execute();
  for (const player of own.players) {
    const { key } = player;
    const isNew = register.idOf(key) === undefined;
    const id = register.enrol(key);
    if (isNew) register.setLastWorld(key, player.lastWorld === home ? undefined : (player.lastWorld ?? world));
    const taken = new Set((await loadValues(db, home, id)).map(addressOf));
    const values = await loadValues(db, world, player.id);
    const clashing = values.filter((value) => taken.has(addressOf(value)));
    const moved = values.filter((value) => !clashing.includes(value)).map((value) => ({ ...value, playerId: id }));
    await write(home, { values: moved }, game);
    await write(world, { players: [{ key, id, place: places.placeOf(key) }], crowd: NO_CROWD });
    if (clashing.length > 0) await write(aside, { players: [player], values: clashing, crowd: NO_CROWD });
    count += clashing.length;
  }
  await write(home, { players: register.takeChanges() }, game);

  for (const { id: playerId } of own.players)
    await db.deleteFrom('pluginValues').where('world', '=', world).where('playerId', '=', playerId).execute();
  // What is left belongs to ids that no player has.
  await db
    .updateTable('pluginValues')
    .set({ world: aside })
    .where('world', '=', world)
    .where('playerId', '>', 0)
    .execute();
  await db.updateTable('homes').set({ home }).where('home', '=', world).execute();
  return count > 0 ? [{ world, count, aside }] : [];
}

async function listWorlds(db: Database): Promise<string[]> {
  const rows = await db
    .selectFrom('worldStates')
    .select('world')
    .union(db.selectFrom('pluginValues').select('world'))
    .union(db.selectFrom('edits').select('world'))
    .execute();
  return rows.map(({ world }) => world);
}

async function setHome(db: Database, world: string, home: string): Promise<void> {
  await db
    .insertInto('homes')
    .values({ world, home })
    .onConflict((conflict) => conflict.column('world').doUpdateSet({ home }))
    .execute();
}

/** Makes these worlds one game. Call it in a transaction. */
export async function formGame(db: Database, ids: readonly string[]): Promise<{ home: string; clashes: Clash[] }> {
  const home = await chooseHome(db, ids);
  const clashes: Clash[] = [];
  if (ids.length === 1 && ids[0] === home) return { home, clashes };
  for (const world of ids) {
    if (world !== home && (await isApart(db, world, home))) clashes.push(...(await adopt(db, world, home)));
    await setHome(db, world, home);
  }
  return { home, clashes };
}

/** The same for a game that other nodes are running, so no row may move. A new release may list other worlds than theirs. */
export async function joinGame(db: Database, ids: readonly string[]): Promise<string> {
  const counts = await countPlayers(db);
  const rows = await db.selectFrom('homes').selectAll().execute();
  const homeOf = (id: string): string | undefined => rows.find(({ world }) => world === id)?.home;
  const recorded = ids.flatMap((id) => homeOf(id) ?? []);
  // A game of one world has recorded no home.
  const [home] = (recorded.length > 0 ? recorded : ids).toSorted((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0));
  if (ids.length === 1 && ids[0] === home) return home;
  for (const world of ids.filter((id) => homeOf(id) !== home)) {
    if (world !== home && (await isApart(db, world, home)))
      throw new Refusal(
        `The world ${world} has players of its own, who cannot be added to a running game. Stop every node, and start this one first.`,
      );
    await setHome(db, world, home);
  }
  return home;
}

/** The saves of `from` have become those of `to`. */
export async function moveHome(db: Database, from: string, to: string): Promise<void> {
  await db.updateTable('homes').set({ home: to }).where('home', '=', from).execute();
  await db.updateTable('players').set({ lastWorld: to }).where('lastWorld', '=', from).execute();
  const own = await db.selectFrom('homes').select('home').where('world', '=', from).executeTakeFirst();
  if (!own) return;
  await db.deleteFrom('homes').where('world', '=', to).execute();
  await db.updateTable('homes').set({ world: to }).where('world', '=', from).execute();
}
