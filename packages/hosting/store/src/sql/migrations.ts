import { FileMark } from '../format.ts';
import { createTable } from './create-table.ts';
import { type Database, pragma } from './database.ts';
import { migrateAccounts } from './migrate-accounts.ts';
import { nameWorlds } from './migrate-worlds.ts';

export type Migration = (db: Database) => Promise<void>;

async function createFirstTables(db: Database): Promise<void> {
  const [id, world, time, real] = [{ id: 'text' }, { world: 'text' }, 'bigint', 'double precision'] as const;
  await createTable(db, 'accounts', id, {
    name: 'text',
    role: 'text',
    passwordHash: 'text?',
    avatar: 'integer',
    createdAt: time,
    seenAt: time,
    bannedUntil: time,
    banReason: 'text',
    mutedUntil: time,
  });
  await createTable(db, 'tokens', id, { accountId: 'text', usedAt: time });
  await createTable(db, 'signInLinks', id, { hash: 'text', expiresAt: time });
  await createTable(db, 'invites', id, { kind: 'text', note: 'text', createdAt: time, expiresAt: time });
  await createTable(db, 'addressBans', id, { accountId: 'text' });
  await createTable(
    db,
    'audit',
    { id: 'bigint' },
    { at: time, actor: 'text', action: 'text', target: 'text', detail: 'text' },
  );
  await createTable(db, 'worlds', id, { name: 'text', stamp: 'text', recipe: 'text?', servedAt: time });
  await createTable(db, 'facts', id, { value: 'text' });
  await createTable(db, 'orders', id, { json: 'text' });
  await createTable(db, 'worldStates', world, { ageSeconds: real, crowd: 'blob' });
  await createTable(
    db,
    'players',
    { ...world, accountId: 'text' },
    { id: 'bigint', x: real, y: real, z: `${real}?`, cell: 'bigint?', heading: `${real}?` },
  );
  await createTable(
    db,
    'pluginValues',
    { ...world, plugin: 'text', playerId: 'bigint', key: 'text' },
    { json: 'text' },
  );
}

const createEditsTable: Migration = (db) => createTable(db, 'edits', { world: 'text', name: 'text' }, { json: 'text' });

async function giveWorldsIds(db: Database): Promise<void> {
  await nameWorlds(db);
  await migrateAccounts(db);
}

/** A game's home world lists all its players, with those who have never stood in it. */
async function followPlayersBetweenWorlds(db: Database): Promise<void> {
  await db.schema.alterTable('players').addColumn('lastWorld', 'text').execute();
  await db.schema
    .alterTable('players')
    .addColumn('placed', 'integer', (column) => column.notNull().defaultTo(1))
    .execute();
  await createTable(db, 'homes', { world: 'text' }, { home: 'text' });
}

/** The one at index N turns format N into format N + 1. Add to the end, and never change one that was released. */
export const MIGRATIONS: readonly Migration[] = [
  createFirstTables,
  createEditsTable,
  giveWorldsIds,
  followPlayersBetweenWorlds,
];

export const formatOf = async (db: Database): Promise<number> => Number(await pragma(db, 'user_version'));

/** All the steps are one transaction, so a failure leaves the format that was found. */
export async function migrate(db: Database, migrations: readonly Migration[] = MIGRATIONS): Promise<void> {
  const found = await formatOf(db);
  if (found >= migrations.length) return;
  await db.transaction().execute(async (transaction) => {
    for (const migration of migrations.slice(found)) await migration(transaction);
    await pragma(transaction, `application_id = ${FileMark.store}`);
    await pragma(transaction, `user_version = ${migrations.length}`);
  });
  // Puts the new version into the file's header, where an older server looks before it opens anything.
  await pragma(db, 'wal_checkpoint(truncate)');
}
