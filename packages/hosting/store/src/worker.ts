// The store's own thread: every call into SQLite blocks, and a commit waits for the disk.
import { type MessagePort, workerData } from 'node:worker_threads';
import { callParent } from '@portalspace/common/node';
import type { Save, SavedValue } from '@portalspace/runtime';
import { copyTo, pack, unpack } from './sql/backup-rows.ts';
import { openDatabase, pragma } from './sql/database.ts';
import { type EditRow, loadEdits, writeEdits } from './sql/edit-rows.ts';
import { formGame } from './sql/game-rows.ts';
import { type LedgerChanges, loadLedger, loadTable, writeLedger } from './sql/ledger-rows.ts';
import { type FileGuard, guardFiles } from './sql/lost-files.ts';
import { formatOf, migrate } from './sql/migrations.ts';
import {
  countHoldings,
  dropSaves,
  holdSnapshot,
  loadPlayerNames,
  loadValuesAfter,
  moveRows,
  type RowKind,
} from './sql/saves-rows.ts';
import { loadValues, loadWorld, writeWorld } from './sql/world-rows.ts';

export interface Batch {
  ledger: LedgerChanges;
  worlds: { id: string; changes: Save }[];
  edits: EditRow[];
}

export interface Setup {
  path: string;
  /** For the reads that the other thread is blocked on, and to wake it. */
  urgent: MessagePort;
  bell: Int32Array;
}

/** After a burst of writes the log file shrinks back to this. */
const LOG_BYTES_KEPT = 16 * 1024 * 1024;
/** Commits that were acknowledged long ago may still be in the log, so an idle store looks too. */
const GUARD_PERIOD_MS = 200;

const { path, urgent, bell } = workerData as Setup;
const db = openDatabase(path);
let guard: FileGuard | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** There is one connection, so a transaction must end before the next call starts. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

/** Only a new connection makes a lost file again, and libsql lets go of its files only when the thread ends. */
async function endIfFileIsLost(): Promise<void> {
  const lost = await guard?.rescue();
  if (lost === undefined) return;
  await new Promise(() =>
    setImmediate(() => {
      throw new Error(`${lost} has been removed`);
    }),
  );
}

async function prepare(): Promise<void> {
  if (guard) return;
  await pragma(db, 'synchronous = full');
  await pragma(db, `journal_size_limit = ${LOG_BYTES_KEPT}`);
  await pragma(db, 'journal_mode = wal');
  await formatOf(db); // the first read opens the log
  guard = guardFiles(db, path);
  // A failure is left to the next write, which reports it.
  setInterval(() => void inTurn(endIfFileIsLost).catch(() => {}), GUARD_PERIOD_MS);
}

const operations = {
  format: () => formatOf(db),
  prepare,
  migrate: () => migrate(db),
  loadLedger: () => loadLedger(db),
  loadOrders: () => loadTable(db, 'orders'),
  formGame: (ids: readonly string[]) => db.transaction().execute((all) => formGame(all, ids)),
  loadWorld: (id: string) => loadWorld(db, id),
  loadValues: (world: string, playerId: number) => loadValues(db, world, playerId),
  loadEdits: (id: string) => loadEdits(db, id),
  countHoldings: () => countHoldings(db),
  holdSnapshot: (isHeld: boolean) => holdSnapshot(db, isHeld),
  loadPlayerNames: (world: string) => loadPlayerNames(db, world),
  loadValuesAfter: (world: string, last: Omit<SavedValue, 'json'>) => loadValuesAfter(db, world, last),
  writeWorld: (world: string, changes: Save) => db.transaction().execute((all) => writeWorld(all, world, changes)),
  dropSaves: (world: string) => dropSaves(db, world),
  moveRows: (kinds: RowKind[], from: string, to: string, aside: string) => moveRows(db, kinds, from, to, aside),
  async write({ ledger, worlds, edits }: Batch): Promise<void> {
    await prepare();
    await db.transaction().execute(async (transaction) => {
      for (const { id, changes } of worlds) await writeWorld(transaction, id, changes);
      await writeEdits(transaction, edits);
      // Last, since it removes what forgotten accounts had in the worlds.
      await writeLedger(transaction, ledger);
    });
    // What is acknowledged then does not rest on the log, which people take for a log that may be emptied.
    await pragma(db, 'wal_checkpoint(passive)');
    await endIfFileIsLost();
  },
  copyTo: (target: string) => copyTo(db, target),
  pack: (dataFolder: string) => pack(db, dataFolder),
  unpack: (dataFolder: string) => unpack(db, dataFolder),
  checkpoint: () => pragma(db, 'wal_checkpoint(truncate)'),
};

export type Operations = typeof operations;
export interface UrgentRead {
  id: number;
  world: string;
  playerId: number;
}
export type UrgentReply = { id: number; values: SavedValue[] } | { id: number; error: string };

/** SQLite's own errors lose their message on the way to another thread. */
function rethrow({ message }: Error): never {
  throw new Error(message);
}

callParent(
  Object.fromEntries(
    Object.entries(operations).map(([name, operation]) => [
      name,
      (...parameters: unknown[]) =>
        inTurn<unknown>(() => Reflect.apply(operation, undefined, parameters)).catch(rethrow),
    ]),
  ),
);

urgent.on('message', ({ id, world, playerId }: UrgentRead) => {
  void inTurn(() => loadValues(db, world, playerId))
    .then(
      (values): UrgentReply => ({ id, values }),
      ({ message }: Error): UrgentReply => ({ id, error: message }),
    )
    .then((reply) => {
      urgent.postMessage(reply);
      Atomics.add(bell, 0, 1);
      Atomics.notify(bell, 0);
    });
});
