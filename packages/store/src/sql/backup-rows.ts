import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { sql } from 'kysely';
import { FileMark } from '../format.ts';
import { type Database, pragma } from './database.ts';

/** A copy as of one moment, whoever else is writing. */
export async function copyTo(db: Database, path: string): Promise<void> {
  await sql`vacuum into ${path}`.execute(db);
}

/** Turns a copy of a store into a backup, which holds the files of the generated world too. */
export async function pack(db: Database, worldFolder: string): Promise<void> {
  await db.schema.createTable('worldFiles').addColumn('name', 'text').addColumn('bytes', 'blob').execute();
  for (const entry of existsSync(worldFolder) ? await readdir(worldFolder, { withFileTypes: true }) : []) {
    if (!entry.isFile()) continue;
    const bytes = await readFile(join(worldFolder, entry.name));
    await db.insertInto('worldFiles').values({ name: entry.name, bytes }).execute();
  }
  await pragma(db, `application_id = ${FileMark.backup}`);
}

/** Turns a copy of a backup into a store, and writes out its world if it has one. */
export async function unpack(db: Database, worldFolder: string): Promise<void> {
  const verdict = await pragma(db, 'integrity_check');
  if (verdict !== 'ok') throw new Error(String(verdict));
  for (const { name, bytes } of await db.selectFrom('worldFiles').selectAll().execute()) {
    await mkdir(worldFolder, { recursive: true });
    await writeFile(join(worldFolder, basename(name)), new Uint8Array(bytes), { flush: true });
  }
  await db.schema.dropTable('worldFiles').execute();
  await pragma(db, `application_id = ${FileMark.store}`);
  await sql`vacuum`.execute(db);
}
