import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { type Logger, Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { addChecksum, copyChecked } from './checksum.ts';
import { Unavailable } from './errors.ts';
import {
  inspectFile,
  inUse,
  lockFolder,
  prepareFolder,
  readHeader,
  refuseNewer,
  STORE_FILE,
  STORE_FILES,
} from './folder.ts';
import { CACHE_RECORD_FILE, IMPORTS_FOLDER, PRIVATE_FILE_MODE, UPLOADS_FOLDER, WORLD_FOLDER } from './format.ts';
import { explainMissingStore, openStore } from './open.ts';
import { install } from './postgres/open.ts';
import { Session } from './postgres/session.ts';
import { WorkerLink } from './worker-link.ts';

/** Among what a restore sets aside. */
const FORMER_DATABASE_FILE = 'database.backup';

const stagingName = (path: string): string => `${path}.${randomBytes(4).toString('hex')}.tmp`;

/** libsql lets go of a file only when its thread ends, and Windows renames no file that is open. */
async function callOnce(worker: URL, file: string, name: 'copyTo' | 'pack' | 'unpack', path: string): Promise<void> {
  const link = new WorkerLink(worker, file);
  await link.call(name, path).finally(() => link.stop());
}

const ignore = (): void => {};
const SILENCE: Logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };

async function withDatabase<Result>(
  url: string,
  worker: URL,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const session = new Session({ url, worker, log: SILENCE, kind: 'command', about: '' });
  return work(session).finally(() => session.close());
}

/** `copy` fills an empty SQLite file, and resolves with the folder that has the files. It may make `scratch` for them. */
async function writeFrom(
  file: string,
  worker: URL,
  copy: (target: string, scratch: string) => Promise<string>,
): Promise<void> {
  if (!['blank', 'backup'].includes(inspectFile(file)))
    throw new Refusal(`${file} exists and is not a backup, so it was left alone. Choose another name.`);
  const [staging, scratch] = [stagingName(file), stagingName(file)];
  try {
    await writeFile(staging, '', { mode: PRIVATE_FILE_MODE });
    await callOnce(worker, staging, 'pack', await copy(staging, scratch));
    await addChecksum(staging);
    await rename(staging, file);
  } catch (error) {
    await rm(staging, { force: true }).catch(ignore);
    if (error instanceof Refusal) throw error;
    const cause = error instanceof Unavailable ? `the database has gone away: ${error.message}.` : undefined;
    throw new Refusal(`No backup was written: ${cause ?? `${file} ${describeFileError(error)}`}`);
  } finally {
    await rm(scratch, { recursive: true, force: true }).catch(ignore);
  }
}

function backUpDatabase(url: string, file: string, worker: URL): Promise<void> {
  return writeFrom(file, worker, (target, scratch) =>
    withDatabase(url, worker, async ({ link, name }) => {
      const found = await link.insist('inspect');
      if (!found) throw new Refusal(`The database ${name} holds nothing to back up. Check --database.`);
      refuseNewer(name, found.format);
      await link.call('copyOut', target, scratch);
      return scratch;
    }),
  );
}

/**
 * Writes the store, the imports, the uploads and the generated world into one file, from the database if one is given.
 * It works beside a server, and replaces only a backup.
 */
export async function writeBackup(data: string, path: string, worker: URL, database?: string): Promise<void> {
  const [folder, store, file] = [resolve(data), resolve(data, STORE_FILE), resolve(path)];
  if (database !== undefined) return backUpDatabase(database, file, worker);
  if (inspectFile(store) !== 'store')
    throw (
      explainMissingStore(folder) ??
      new Refusal(`${folder} holds nothing to back up. Name the server's data folder with --data.`)
    );
  await writeFrom(file, worker, (target) => callOnce(worker, store, 'copyTo', target).then(() => folder));
}

/** Where a restore works. `staging` has the backup's store and folders, and `aside` is for what they replace. */
interface Restoring {
  folder: string;
  staging: string;
  aside: string;
  worker: URL;
}

/** Moves the staged folders, and these files, into the data folder. */
async function replaceFiles({ folder, staging, aside }: Restoring, files: string[]): Promise<void> {
  const folders = [WORLD_FOLDER, IMPORTS_FOLDER, UPLOADS_FOLDER].filter((name) => existsSync(join(staging, name)));
  for (const name of new Set([...STORE_FILES, IMPORTS_FOLDER, UPLOADS_FOLDER, ...folders])) {
    if (!existsSync(join(folder, name))) continue;
    await mkdir(aside, { recursive: true });
    await rename(join(folder, name), join(aside, name));
  }
  await rm(join(folder, CACHE_RECORD_FILE), { force: true });
  for (const name of [...folders, ...files]) await rename(join(staging, name), join(folder, name));
}

/** One transaction replaces all that the database has, once that has been backed up. */
async function restoreDatabase(session: Session, url: string, restoring: Restoring): Promise<void> {
  const [{ link, name }, { folder, staging, aside, worker }] = [session, restoring];
  // Opening it brings an older backup to this version's format.
  const staged = await openStore({ folder: staging, worker, log: SILENCE });
  await staged.close();
  const wasUsed = (await link.insist('inspect')) !== undefined;
  const store = await install(session);
  if (await link.insist('join'))
    throw new Refusal(`The database ${name} is in use by a Portalspace server. Stop it, and then restore.`);
  if (wasUsed) {
    await mkdir(aside);
    await backUpDatabase(url, join(aside, FORMER_DATABASE_FILE), worker);
  }
  await link.insist('copyIn', join(staging, STORE_FILE), staging).catch((error: Error) => {
    throw error instanceof Refusal ? error : new Refusal(`Nothing was restored to ${name}: ${error.message}.`);
  });
  await replaceFiles(restoring, []);
  await session.syncFiles({ folder, store });
}

/**
 * Makes a data folder, and the database if one is given, what they were at a backup. What they held is kept in a folder,
 * whose path this resolves with.
 */
export async function restoreBackup(
  data: string,
  path: string,
  worker: URL,
  database?: string,
): Promise<string | undefined> {
  const [folder, file] = [resolve(data), resolve(path)];
  if (!existsSync(file)) throw new Refusal(`${file} does not exist. Check the path.`);
  const { kind, format = 0 } = readHeader(file);
  if (kind !== 'backup') throw new Refusal(`${file} is not a file that "portalspace backup" wrote.`);
  prepareFolder(folder);
  const unlock = lockFolder(folder, 0);
  if (!unlock) throw inUse(folder, 'Stop it, and then restore.');
  const staging = stagingName(join(folder, 'restore'));
  const aside = join(folder, `before-restore-${new Date().toISOString().replace(/[:.]/g, '-')}`);
  try {
    await mkdir(staging);
    try {
      await copyChecked(file, join(staging, STORE_FILE));
      refuseNewer(file, format);
      await callOnce(worker, join(staging, STORE_FILE), 'unpack', staging);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw new Refusal(`${file} could not be restored, and nothing was changed: ${(error as Error).message}.`);
    }
    const restoring = { folder, staging, aside, worker };
    if (database === undefined) await replaceFiles(restoring, [STORE_FILE]);
    else await withDatabase(database, worker, (session) => restoreDatabase(session, database, restoring));
    return existsSync(aside) ? aside : undefined;
  } finally {
    await rm(staging, { recursive: true, force: true });
    unlock();
  }
}
