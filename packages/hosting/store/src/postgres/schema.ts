// The store's tables come from the migrations that SQLite has. These are the ones that only PostgreSQL needs.
import { randomBytes } from 'node:crypto';
import { Refusal } from '@portalspace/common';
import { type RawBuilder, sql } from 'kysely';
import { LEASE_MS } from '../cluster-types.ts';
import type { Database } from '../sql/database.ts';
import { MIGRATIONS } from '../sql/migrations.ts';
import { SCHEMA } from './connection.ts';

/** The database's clock, in milliseconds since 1970. */
export const NOW = sql<number>`(extract(epoch from clock_timestamp()) * 1000)::float8`;

/** How long any transaction may stand idle. A member's is ended sooner, with its lease. */
export const STALL_MS_MAX = 30_000;

const LOCKS = { schema: 1, joining: 2, game: 3, files: 4 };
/** "PSst", to keep clear of other programs' locks. */
const LOCK_SPACE = 0x50537374;

const OWN_TABLES = [
  'store (id text not null primary key, format integer not null, last_change bigint not null)',
  `nodes (id text primary key, number bigint generated always as identity, kind text not null, about text not null,
    renewed_at float8 not null, read_to bigint not null default 0)`,
  `leases (name text primary key, node text not null references nodes on delete cascade,
    epoch bigint generated always as identity)`,
  'commits (writer text primary key, number bigint not null, at float8 not null)',
  'changes (number bigint primary key, node text not null, json text not null)',
  'files (path text primary key, hash text not null)',
  'file_parts (path text references files on delete cascade, number integer, bytes bytea not null, primary key (path, number))',
];
/** Their ids hold paths, and a primary key holds at most 2,704 bytes. */
const LONG_ID_TABLES = ['dats', 'facts'];

export const rowsOf = async <Row>(db: Database, query: RawBuilder<Row>): Promise<Row[]> =>
  (await query.execute(db)).rows;

/** A process that is stopped inside a transaction would otherwise keep its locks for hours. */
export const endIfIdle = (ms: number): RawBuilder<unknown> =>
  sql`set_config('idle_in_transaction_session_timeout', ${String(ms)}, true)`;

/** Held until the transaction ends. */
export async function lock(db: Database, name: keyof typeof LOCKS): Promise<void> {
  await sql`select pg_advisory_xact_lock(${LOCK_SPACE}, ${LOCKS[name]}), ${endIfIdle(STALL_MS_MAX)}`.execute(db);
}

export interface Installed {
  id: string;
  format: number;
}

/** Absent for a database that no server has used. */
export async function findStore(db: Database): Promise<Installed | undefined> {
  const found = sql`select from pg_tables where schemaname = ${SCHEMA} and tablename = 'store'`;
  if ((await rowsOf(db, found)).length === 0) return undefined;
  return (await rowsOf(db, sql<Installed>`select id, format from store`))[0];
}

async function install(db: Database): Promise<Installed> {
  const [{ encoding }] = await rowsOf(db, sql<{ encoding: string }>`select getdatabaseencoding() as encoding`);
  if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII')
    throw new Refusal(
      `The database's encoding is ${encoding}, which cannot hold what players write. Make one with "createdb -E UTF8 -T template0 NAME".`,
    );
  // "if not exists" would need the right to create one, even where it exists.
  const schemas = await rowsOf(db, sql`select from pg_namespace where nspname = ${SCHEMA}`);
  if (schemas.length === 0) await sql.raw(`create schema ${SCHEMA}`).execute(db);
  for (const table of OWN_TABLES) await sql.raw(`create table ${table}`).execute(db);
  const id = randomBytes(8).toString('hex');
  await sql`insert into store values (${id}, 0, 0)`.execute(db);
  return { id, format: 0 };
}

/** Brings the database to this version's format, unless it has a newer. Call it in a transaction. */
export async function migrateDatabase(db: Database): Promise<Installed> {
  await lock(db, 'schema');
  const { id, format } = (await findStore(db)) ?? (await install(db));
  if (format >= MIGRATIONS.length) return { id, format };
  if ((await rowsOf(db, sql`select from nodes where renewed_at > ${NOW} - ${LEASE_MS}`)).length > 0)
    throw new Refusal('The database is in use by an older version of Portalspace. Stop all of those, and try again.');
  for (const migration of MIGRATIONS.slice(format)) await migration(db);
  for (const table of format === 0 ? LONG_ID_TABLES : [])
    await sql
      .raw(
        `alter table ${table} drop constraint ${table}_key, add exclude using hash (id with =), replica identity full`,
      )
      .execute(db);
  await sql`update store set format = ${MIGRATIONS.length}`.execute(db);
  return { id, format: MIGRATIONS.length };
}
