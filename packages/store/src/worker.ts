// The store's own thread: every call into SQLite blocks, and a commit waits for the disk.
import { statSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import type { Save } from '@portalspace/runtime';
import { copyTo, pack, unpack } from './sql/backup-rows.ts';
import { openDatabase, pragma } from './sql/database.ts';
import { type EditRow, loadEdits, writeEdits } from './sql/edit-rows.ts';
import { type LedgerChanges, loadLedger, loadTable, writeLedger } from './sql/ledger-rows.ts';
import { formatOf, migrate } from './sql/migrations.ts';
import { listSavedWorlds, loadWorld, writeWorld } from './sql/world-rows.ts';

export interface Batch {
  ledger: LedgerChanges;
  worlds: { id: string; changes: Save }[];
  edits: EditRow[];
}

/** After a burst of writes the log file shrinks back to this. */
const LOG_BYTES_KEPT = 16 * 1024 * 1024;

const path = workerData as string;
const db = openDatabase(path);
const inodeOfFile = (): bigint | undefined => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
const inode = inodeOfFile();

const operations = {
  format: () => formatOf(db),
  async prepare(): Promise<void> {
    await pragma(db, 'synchronous = full');
    await pragma(db, `journal_size_limit = ${LOG_BYTES_KEPT}`);
    await pragma(db, 'journal_mode = wal');
  },
  migrate: () => migrate(db),
  loadLedger: () => loadLedger(db),
  loadOrders: () => loadTable(db, 'orders'),
  loadWorld: (id: string) => loadWorld(db, id),
  loadEdits: (id: string) => loadEdits(db, id),
  listSavedWorlds: () => listSavedWorlds(db),
  async write({ ledger, worlds, edits }: Batch): Promise<void> {
    await db.transaction().execute(async (transaction) => {
      await writeLedger(transaction, ledger);
      for (const { id, changes } of worlds) await writeWorld(transaction, id, changes);
      await writeEdits(transaction, edits);
    });
    // SQLite goes on writing to a file that has been unlinked, and reports success.
    if (inodeOfFile() !== inode) throw new Error('the file has been removed or replaced');
  },
  copyTo: (target: string) => copyTo(db, target),
  pack: (dataFolder: string) => pack(db, dataFolder),
  unpack: (dataFolder: string) => unpack(db, dataFolder),
  checkpoint: () => pragma(db, 'wal_checkpoint(truncate)'),
};

export type Operations = typeof operations;
export interface Request {
  id: number;
  name: keyof Operations;
  argument: unknown;
}
export type Reply = { id: number; result: unknown } | { id: number; error: string };

let queue = Promise.resolve();
parentPort!.on('message', ({ id, name, argument }: Request) => {
  queue = queue
    .then((): Promise<unknown> => operations[name](argument as never))
    .then(
      (result): Reply => ({ id, result }),
      (error: Error): Reply => ({ id, error: error.message }),
    )
    .then((reply) => parentPort!.postMessage(reply));
});
