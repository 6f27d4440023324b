// The data folder's uploads, imports and island, as rows. A path is a folder's name, a slash and a file's.
import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { sql } from 'kysely';
import { KEPT_FOLDERS } from '../format.ts';
import type { Database } from '../sql/database.ts';
import { rowsOf } from './schema.ts';

const PART_BYTES = 1024 * 1024;

/** What is still being written has a name that starts with a dot or ends in .tmp. */
function isKept(path: string): boolean {
  const [, folder, name] = /^(\w+)\/([^./\\][^/\\]*)$/.exec(path) ?? [];
  return KEPT_FOLDERS.some((kept) => kept.name === folder && name.endsWith(kept.suffix) && !name.endsWith('.tmp'));
}

export async function listLocalFiles(data: string): Promise<string[]> {
  const paths: string[] = [];
  for (const { name: folder } of KEPT_FOLDERS) {
    const entries = existsSync(join(data, folder)) ? await readdir(join(data, folder), { withFileTypes: true }) : [];
    paths.push(...entries.filter((entry) => entry.isFile()).map(({ name }) => `${folder}/${name}`));
  }
  return paths.filter(isKept);
}

/** The hash of each, by path. */
export async function listStoredFiles(db: Database): Promise<Map<string, string>> {
  const rows = await rowsOf(db, sql<{ path: string; hash: string }>`select path, hash from files`);
  return new Map(rows.filter(({ path }) => isKept(path)).map(({ path, hash }) => [path, hash]));
}

export async function deleteStoredFile(db: Database, path: string): Promise<void> {
  await sql`delete from files where path = ${path}`.execute(db);
}

/** Resolves with the hash of what was stored. */
export async function storeFile(db: Database, data: string, path: string): Promise<string> {
  await deleteStoredFile(db, path);
  await sql`insert into files values (${path}, '')`.execute(db);
  const hash = createHash('sha256');
  let number = 0;
  for await (const part of createReadStream(join(data, path), { highWaterMark: PART_BYTES })) {
    hash.update(part as Buffer);
    await sql`insert into file_parts values (${path}, ${number++}, ${part})`.execute(db);
  }
  const digest = hash.digest('hex');
  await sql`update files set hash = ${digest} where path = ${path}`.execute(db);
  return digest;
}

async function* partsOf(db: Database, path: string): AsyncGenerator<Uint8Array> {
  for (let number = 0; ; number++) {
    const part = sql<{ bytes: ArrayBuffer }>`select bytes from file_parts where path = ${path} and number = ${number}`;
    const [row] = await rowsOf(db, part);
    if (!row) return;
    yield new Uint8Array(row.bytes);
  }
}

export async function fetchFile(db: Database, path: string, target: string): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  await writeFile(target, partsOf(db, path), { flush: true });
}
