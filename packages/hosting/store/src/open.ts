import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { inspectFile, inUse, lockFolder, prepareFolder, refuseNewer, STORE_FILE } from './folder.ts';
import { CACHE_RECORD_FILE, FORMAT_VERSION, PRIVATE_FILE_MODE } from './format.ts';
import { nameImports } from './migrate-imports.ts';
import type { StoreOptions } from './opened.ts';
import { openInPostgres } from './postgres/open.ts';
import type { LedgerRows } from './sql/ledger-rows.ts';
import { Store } from './store.ts';
import { WorkerLink } from './worker-link.ts';

/** Long enough for a command that has the folder to finish. */
const LOCK_WAIT_MS = 1500;

async function load(file: string, link: WorkerLink, isOwner: boolean): Promise<LedgerRows> {
  const format = await link.call('format');
  refuseNewer(file, format);
  if (format < FORMAT_VERSION && !isOwner)
    throw new Refusal(`${file} is in use by a server that is older, or still starting. Restart it, and try again.`);
  await link.call('prepare');
  if (isOwner) await link.call('migrate');
  return link.call('loadLedger');
}

/** For a folder that has been used only with PostgreSQL. */
export function explainMissingStore(folder: string): Refusal | undefined {
  if (existsSync(join(folder, STORE_FILE)) || !existsSync(join(folder, CACHE_RECORD_FILE))) return undefined;
  return new Refusal(
    `The saves of ${folder} are in PostgreSQL. Give --database, restore a backup here, or name another folder with --data.`,
  );
}

async function openInSqlite({ folder, worker, log, besideServer, mustExist }: StoreOptions): Promise<Store> {
  const file = join(folder, STORE_FILE);
  const refusal = explainMissingStore(folder);
  if (refusal && besideServer) throw refusal;
  if (refusal)
    log.warn(
      { folder },
      'This data folder was last used with PostgreSQL. Without --database, the server starts with no saves.',
    );
  if (mustExist && !existsSync(file))
    throw new Refusal(`No server has run in ${folder}. Name its data folder with --data.`);
  prepareFolder(folder);
  const kind = inspectFile(file);
  if (kind === 'backup') throw new Refusal(`${file} is a backup. Move it away, and give it to "portalspace restore".`);
  const unlock = lockFolder(folder, besideServer ? 0 : LOCK_WAIT_MS);
  if (!unlock && !besideServer) throw inUse(folder, 'Stop that one, or give this one its own folder with --data.');

  const isOwner = unlock !== undefined;
  const link = new WorkerLink(worker, file, {
    onEnd: (reason) => log.warn({ file }, `The store is being opened again: ${reason}`),
  });
  async function close(isSaved: boolean): Promise<void> {
    // Leaves everything in the one file. If that fails, the log beside it still has it all.
    if (isSaved && isOwner) await link.call('checkpoint').catch(() => {});
    await link.stop();
    unlock?.();
  }
  try {
    if (kind === 'other') throw new Error('it is damaged, or is not a Portalspace store');
    if (!existsSync(file)) writeFileSync(file, '', { mode: PRIVATE_FILE_MODE, flag: 'a' });
    const [rows, advice] = [await load(file, link, isOwner), "Check the disk's free space and the file's permissions."];
    const store = new Store({ name: file, folder, link, rows, isOwner, advice, close }, log);
    if (isOwner) await nameImports(folder, store.tables.dats);
    return store;
  } catch (error) {
    await close(false);
    if (error instanceof Refusal) throw error;
    throw new Refusal(
      `${file} cannot be opened: ${(error as Error).message}. ` +
        'Check the disk, or bring back a backup with "portalspace restore FILE".',
    );
  }
}

/**
 * Takes the data folder or the database, and brings its store to this version's format. A server waits for a database
 * that is away. Whatever else stands in the way is a `Refusal`.
 */
export async function openStore(given: StoreOptions): Promise<Store> {
  const options = { ...given, folder: resolve(given.folder) };
  if (options.database === undefined) return openInSqlite(options);
  return new Store(await openInPostgres(options.database, options), options.log);
}
