import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { sql } from 'kysely';
import { FileMark, KEPT_FOLDERS } from '../format.ts';
import { type Database, pragma } from './database.ts';

/** A copy as of one moment, whoever else is writing. */
export async function copyTo(db: Database, path: string): Promise<void> {
  await sql`vacuum into ${path}`.execute(db);
}

/** Turns a copy of a store into a backup, which holds the data folder's imports, uploads and generated world too. */
export async function pack(db: Database, dataFolder: string): Promise<void> {
  for (const { table, name: folderName, suffix } of KEPT_FOLDERS) {
    const folder = join(dataFolder, folderName);
    await db.schema.createTable(table).addColumn('name', 'text').addColumn('bytes', 'blob').execute();
    for (const entry of existsSync(folder) ? await readdir(folder, { withFileTypes: true }) : []) {
      if (!entry.isFile() || !entry.name.endsWith(suffix)) continue;
      const bytes = await readFile(join(folder, entry.name));
      await db.insertInto(table).values({ name: entry.name, bytes }).execute();
    }
  }
  await pragma(db, `application_id = ${FileMark.backup}`);
}

/** Turns a copy of a backup into a store, and writes out the files that it holds. */
export async function unpack(db: Database, dataFolder: string): Promise<void> {
  const verdict = await pragma(db, 'integrity_check');
  if (verdict !== 'ok') throw new Error(`it is damaged: ${String(verdict)}`);
  for (const { table, name: folderName } of KEPT_FOLDERS) {
    await db.schema.createTable(table).ifNotExists().addColumn('name', 'text').execute(); // an older backup lacks one
    for (const { name, bytes } of await db.selectFrom(table).selectAll().execute()) {
      await mkdir(join(dataFolder, folderName), { recursive: true });
      await writeFile(join(dataFolder, folderName, basename(name)), new Uint8Array(bytes), { flush: true });
    }
    await db.schema.dropTable(table).execute();
  }
  await pragma(db, `application_id = ${FileMark.store}`);
  await sql`vacuum`.execute(db);
}
