// Keeps a data folder's files and the database's the same. A file that is new or changed in the folder is saved, and
// one that is missing there is fetched again: only `removeFile` removes one from the database.
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { sha256OfFile } from '@portalspace/common/node';
import { CACHE_RECORD_FILE } from '../format.ts';
import type { Database } from '../sql/database.ts';
import { deleteStoredFile, fetchFile, listLocalFiles, listStoredFiles, storeFile } from './file-rows.ts';
import { lock } from './schema.ts';

/** `stamp` is what the file system says of it, which saves hashing it again. */
type Copy = { hash: string; stamp: string };
type Copies = Map<string, Copy>;

export interface Cache {
  folder: string;
  /** The database's id. */
  store: string;
}

async function stampOf(file: string): Promise<string> {
  const { ino, size, mtimeNs } = await stat(file, { bigint: true });
  return `${ino} ${size} ${mtimeNs}`;
}

/** The files as they were when the folder and this database last agreed. */
async function readRecord({ folder, store }: Cache): Promise<Copies> {
  try {
    const record = JSON.parse(await readFile(join(folder, CACHE_RECORD_FILE), 'utf8')) as {
      store: string;
      files: object;
    };
    return new Map(record.store === store ? Object.entries(record.files) : []);
  } catch {
    return new Map(); // every file is then compared by its hash
  }
}

async function writeRecord({ folder, store }: Cache, copies: Copies): Promise<void> {
  const staging = join(folder, `.${randomBytes(4).toString('hex')}.tmp`);
  await writeFile(staging, JSON.stringify({ store, files: Object.fromEntries(copies) }));
  await rename(staging, join(folder, CACHE_RECORD_FILE));
}

async function stampsIn(folder: string): Promise<Map<string, string>> {
  const stamps = new Map<string, string>();
  for (const path of await listLocalFiles(folder)) stamps.set(path, await stampOf(join(folder, path)));
  return stamps;
}

async function isInStep(db: Database, cache: Cache): Promise<boolean> {
  const [record, stamps, stored] = [await readRecord(cache), await stampsIn(cache.folder), await listStoredFiles(db)];
  // The record also marks the folder as one whose saves are elsewhere.
  if (existsSync(cache.folder) && !existsSync(join(cache.folder, CACHE_RECORD_FILE))) return false;
  return (
    stamps.size === record.size &&
    stored.size === record.size &&
    [...record].every(([path, { hash, stamp }]) => stamps.get(path) === stamp && stored.get(path) === hash)
  );
}

/** A folder that is new appears whole, since half an island would be taken for a damaged one. */
async function fetchAll(db: Database, folder: string, paths: string[]): Promise<void> {
  for (const name of new Set(paths.map(dirname))) {
    const [target, own] = [join(folder, name), paths.filter((path) => dirname(path) === name)];
    const exists = existsSync(target);
    const staging = join(exists ? target : folder, `.${randomBytes(4).toString('hex')}.tmp`);
    try {
      for (const path of own) await fetchFile(db, path, join(staging, basename(path)));
      if (exists) for (const path of own) await rename(join(staging, basename(path)), join(folder, path));
      else await rename(staging, target);
    } finally {
      await rm(staging, { recursive: true, force: true });
    }
  }
}

/** Resolves with what both then have. A file that both have changed is the database's, and the folder's goes to `aside`. */
async function reconcile(db: Database, cache: Cache, aside: string): Promise<Copies> {
  const { folder } = cache;
  await lock(db, 'files');
  const [record, stamps, stored] = [await readRecord(cache), await stampsIn(folder), await listStoredFiles(db)];
  const agreed: Copies = new Map();
  for (const [path, stamp] of stamps) {
    const [file, before, theirs] = [join(folder, path), record.get(path), stored.get(path)];
    const hash = before?.stamp === stamp ? before.hash : await sha256OfFile(file);
    if (hash === theirs) agreed.set(path, { hash, stamp });
    else if (hash === before?.hash) {
      if (theirs === undefined) await rm(file);
    } else if (theirs === undefined || theirs === before?.hash)
      agreed.set(path, { hash: await storeFile(db, folder, path), stamp });
    else {
      await mkdir(dirname(join(aside, path)), { recursive: true });
      await rename(file, join(aside, path));
    }
  }
  const wanted = [...stored.keys()].filter((path) => !agreed.has(path));
  await fetchAll(db, folder, wanted);
  for (const path of wanted) agreed.set(path, { hash: stored.get(path)!, stamp: await stampOf(join(folder, path)) });
  return agreed;
}

/** Resolves with the folder to which files were moved that differed from the database's, if there were any. */
export async function syncFiles(db: Database, cache: Cache): Promise<string | undefined> {
  if (await isInStep(db, cache)) return undefined;
  await mkdir(cache.folder, { recursive: true });
  const aside = join(cache.folder, `replaced-${new Date().toISOString().replace(/[:.]/g, '-')}`);
  // Recorded only once it is committed, or a file that was never saved would pass for one that has been removed.
  await writeRecord(cache, await db.transaction().execute((all) => reconcile(all, cache, aside)));
  return existsSync(aside) ? aside : undefined;
}

export async function removeFile(db: Database, cache: Cache, path: string): Promise<void> {
  await db.transaction().execute(async (all) => {
    await lock(all, 'files');
    await deleteStoredFile(all, path);
    await rm(join(cache.folder, path), { force: true });
  });
  await syncFiles(db, cache);
}
