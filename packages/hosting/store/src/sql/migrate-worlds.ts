// Up to format 2 a world's id was the hash of its dats.
import type { Kysely } from 'kysely';
import { WORLD_FOLDER } from '../format.ts';
import { freeWorldId, ISLAND_ID } from '../world-ids.ts';
import { createTable } from './create-table.ts';
import type { Database } from './database.ts';

interface HashedWorld {
  id: string;
  name: string;
  stamp: string;
  recipe: string | null;
  servedAt: number;
}

/** Edits could be imported for dats that had never been served. */
async function listHashedWorlds(db: Database): Promise<HashedWorld[]> {
  const before = db as unknown as Kysely<{ worlds: HashedWorld }>;
  const served = await before.selectFrom('worlds').selectAll().orderBy('servedAt', 'desc').execute();
  const edited = await db.selectFrom('edits').select('world').distinct().execute();
  const others = edited.filter(({ world }) => !served.some(({ id }) => id === world));
  return [...served, ...others.map(({ world: id }) => ({ id, name: '', stamp: '', recipe: null, servedAt: 0 }))];
}

/** Gives each world an id of its own. The one that was last served from the data folder is the island. */
export async function nameWorlds(db: Database): Promise<void> {
  await createTable(
    db,
    'dats',
    { id: 'text' },
    { world: 'text', hash: 'text', folder: 'text?', stamp: 'text', name: 'text', recipe: 'text?', servedAt: 'bigint' },
  );
  const worlds = await listHashedWorlds(db);
  const island = worlds.find(({ recipe }) => recipe !== null);
  const taken = [ISLAND_ID];
  for (const old of worlds) {
    const { id: hash, ...rest } = old;
    const [world, folder] = old === island ? [ISLAND_ID, WORLD_FOLDER] : [freeWorldId(old.name, taken), null];
    taken.push(world);
    await db
      .insertInto('dats')
      .values({ ...rest, id: `${hash} ${folder}`, world, hash, folder })
      .execute();
    for (const table of ['worldStates', 'players', 'pluginValues', 'edits'] as const)
      await db.updateTable(table).set({ world }).where('world', '=', hash).execute();
  }
  await db.schema.dropTable('worlds').execute();
  await db.schema
    .createIndex('valuesByPlayer')
    .on('pluginValues')
    .columns(['world', 'playerId', 'plugin', 'key'])
    .execute();
}
