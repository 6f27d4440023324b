import type { ColumnDataType } from 'kysely';
import { FileMark } from '../format.ts';
import { type Database, pragma } from './database.ts';

export type Migration = (db: Database) => Promise<void>;

type Columns = Record<string, ColumnDataType | `${ColumnDataType}?`>;

/** A column is `not null` unless its type ends in a question mark. */
async function createTable(db: Database, name: string, key: Columns, rest: Columns): Promise<void> {
  let table = db.schema.createTable(name);
  for (const [column, type] of Object.entries({ ...key, ...rest })) {
    const dataType = type.replace('?', '') as ColumnDataType;
    table = table.addColumn(column, dataType, (added) => (type === dataType ? added.notNull() : added));
  }
  await table.addPrimaryKeyConstraint(`${name}Key`, Object.keys(key) as never[]).execute();
}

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

/** The one at index N turns format N into format N + 1. Add to the end, and never change one that was released. */
export const MIGRATIONS: readonly Migration[] = [createFirstTables, createEditsTable];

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
