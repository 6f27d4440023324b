// A backup is a SQLite file whichever store it came from. These copy every row and file between one and the database.
import { join } from 'node:path';
import { type Kysely, sql } from 'kysely';
import { inBatches } from '../sql/batches.ts';
import { type Database, openDatabase } from '../sql/database.ts';
import { migrate, MIGRATIONS } from '../sql/migrations.ts';
import { fetchFile, listLocalFiles, listStoredFiles, storeFile } from './file-rows.ts';
import { findStore, lock, rowsOf } from './schema.ts';

type Row = Record<string, unknown>;

/** A value may have a megabyte. */
const PAGE_ROWS = 128;

async function tablesOf(sqlite: Database): Promise<string[]> {
  const tables = sql<{ name: string }>`select name from sqlite_master where type = 'table' and name not like 'sqlite%'`;
  return (await rowsOf(sqlite, tables)).map(({ name }) => name);
}

async function insert(db: Database, table: string, rows: Row[]): Promise<void> {
  for (const batch of inBatches(rows))
    await (db as unknown as Kysely<Record<string, Row>>).insertInto(table).values(batch).execute();
}

/** Fills an empty SQLite file and a folder. Call it in a snapshot. */
export async function copyOut(db: Database, file: string, folder: string): Promise<void> {
  const sqlite = openDatabase(file);
  await migrate(sqlite, MIGRATIONS.slice(0, (await findStore(db))!.format));
  await sqlite.transaction().execute(async (copy) => {
    for (const table of await tablesOf(copy)) {
      await sql`declare whole no scroll cursor for select * from ${sql.table(table)}`.execute(db);
      const next = (): Promise<Row[]> => rowsOf(db, sql<Row>`fetch ${sql.lit(PAGE_ROWS)} from whole`);
      for (let rows = await next(); rows.length > 0; rows = await next()) await insert(copy, table, rows);
      await sql`close whole`.execute(db);
    }
  });
  for (const path of (await listStoredFiles(db)).keys()) await fetchFile(db, path, join(folder, path));
}

/** Replaces all that the database has with a SQLite store of this version's format, and its folder. Call it in a transaction. */
export async function copyIn(db: Database, file: string, folder: string): Promise<void> {
  const sqlite = openDatabase(file);
  await lock(db, 'files');
  const tables = await tablesOf(sqlite);
  for (const table of [...tables, 'changes', 'files']) await sql`delete from ${sql.table(table)}`.execute(db);
  for (const table of tables) {
    for (let last = 0; ;) {
      const page = sql<Row>`select rowid as position, * from ${sql.table(table)}
        where rowid > ${last} order by rowid limit ${PAGE_ROWS}`;
      const rows = await rowsOf(sqlite, page);
      if (rows.length === 0) break;
      last = rows.at(-1)!.position as number;
      for (const row of rows) delete row.position;
      await insert(db, table, rows);
    }
    await sql`analyze ${sql.table(table)}`.execute(db);
  }
  for (const path of await listLocalFiles(folder)) await storeFile(db, folder, path);
}
