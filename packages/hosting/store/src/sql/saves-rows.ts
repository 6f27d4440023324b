// A world's rows, taken as a whole.
import type { SavedValue } from '@portalspace/runtime';
import type { Database } from './database.ts';
import { moveHome } from './game-rows.ts';

/** How many rows of each kind a world has. */
export interface Holdings {
  players: number;
  values: number;
  edits: number;
}

const TABLES = { saves: ['worldStates', 'players', 'pluginValues'], edits: ['edits'] } as const;
export type RowKind = keyof typeof TABLES;

/** A value may have a megabyte. */
const VALUES_PER_PAGE = 256;

/** By id: the worlds in which someone has played or built, or a plugin has stored something. */
export async function countHoldings(db: Database): Promise<Map<string, Holdings>> {
  const worlds = new Map<string, Holdings>();
  const tables = { players: 'players', values: 'pluginValues', edits: 'edits' } as const;
  for (const [name, table] of Object.entries(tables)) {
    const rows = await db
      .selectFrom(table)
      .select(({ fn }) => ['world', fn.countAll<number>().as('count')])
      .groupBy('world')
      .execute();
    for (const { world, count } of rows)
      worlds.set(world, { players: 0, values: 0, edits: 0, ...worlds.get(world), [name]: count });
  }
  return worlds;
}

export async function dropSaves(db: Database, world: string): Promise<void> {
  for (const table of TABLES.saves) await db.deleteFrom(table).where('world', '=', world).execute();
}

/** What `to` had of those kinds goes to `aside`, which holds nothing that counts. Call it in a transaction. */
export async function moveRows(db: Database, kinds: RowKind[], from: string, to: string, aside: string): Promise<void> {
  await dropSaves(db, aside);
  for (const table of kinds.flatMap((kind) => TABLES[kind])) {
    await db.updateTable(table).set({ world: aside }).where('world', '=', to).execute();
    await db.updateTable(table).set({ world: to }).where('world', '=', from).execute();
  }
  if (kinds.includes('saves')) await moveHome(db, from, to);
}

/** It reads a store of any format. */
export async function hasPlayers(db: Database): Promise<boolean> {
  const account = await db.selectFrom('accounts').select('id').limit(1).executeTakeFirst();
  return (account ?? (await db.selectFrom('players').select('id').limit(1).executeTakeFirst())) !== undefined;
}

/** By account. */
export async function loadPlayerNames(db: Database, world: string): Promise<Map<string, string>> {
  const rows = await db
    .selectFrom('players')
    .innerJoin('accounts', 'accounts.id', 'players.accountId')
    .select(['accountId', 'name'])
    .where('world', '=', world)
    .execute();
  return new Map(rows.map(({ accountId, name }) => [accountId, name]));
}

/** The next values in order of player, plugin and key. */
export function loadValuesAfter(db: Database, world: string, last: Omit<SavedValue, 'json'>): Promise<SavedValue[]> {
  return db
    .selectFrom('pluginValues')
    .select(['plugin', 'playerId', 'key', 'json'])
    .where('world', '=', world)
    .where(({ eb, refTuple, tuple }) =>
      eb(refTuple('playerId', 'plugin', 'key'), '>', tuple(last.playerId, last.plugin, last.key)),
    )
    .orderBy('playerId')
    .orderBy('plugin')
    .orderBy('key')
    .limit(VALUES_PER_PAGE)
    .execute();
}
