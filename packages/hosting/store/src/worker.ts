// The store's own thread. Every call into SQLite blocks, and PostgreSQL's leases must be renewed while a tick runs long.
import { type MessagePort, workerData } from 'node:worker_threads';
import { callParent } from '@portalspace/common/node';
import type { Save, SavedValue } from '@portalspace/runtime';
import type { Backend, Work } from './backend.ts';
import { packError } from './errors.ts';
import type { PostgresOperations, PostgresSetup } from './postgres/backend.ts';
import type { Batch } from './sql/commit.ts';
import { loadEdits } from './sql/edit-rows.ts';
import { formGame } from './sql/game-rows.ts';
import { loadLedger, loadTable } from './sql/ledger-rows.ts';
import {
  countHoldings,
  dropSaves,
  loadPlayerNames,
  loadValuesAfter,
  moveRows,
  type RowKind,
} from './sql/saves-rows.ts';
import { openSqlite, type SqliteOperations } from './sql/sqlite-backend.ts';
import { loadValues, loadWorld, writeWorld } from './sql/world-rows.ts';

export interface Setup {
  /** A SQLite file's path, or a database. */
  target: string | PostgresSetup;
  /** For the reads that the other thread is blocked on, and to wake it. */
  urgent: MessagePort;
  bell: Int32Array;
}

const { target, urgent, bell } = workerData as Setup;
const opened: Promise<Backend> =
  typeof target === 'string'
    ? Promise.resolve(openSqlite(target))
    : import('./postgres/backend.ts').then(({ openPostgres }) => openPostgres(target));

const read = async <Result>(work: Work<Result>): Promise<Result> => (await opened).read(work);
const readTogether = async <Result>(work: Work<Result>): Promise<Result> => (await opened).readTogether(work);
const change = async <Result>(work: Work<Result>): Promise<Result> => (await opened).change(work);

const shared = {
  loadLedger: () => readTogether(loadLedger),
  loadOrders: () => read((db) => loadTable(db, 'orders')),
  formGame: (ids: readonly string[]) => change((db) => formGame(db, ids)),
  loadWorld: (id: string) => readTogether((db) => loadWorld(db, id)),
  loadValues: (world: string, playerId: number) => read((db) => loadValues(db, world, playerId)),
  loadEdits: (id: string) => read((db) => loadEdits(db, id)),
  countHoldings: () => readTogether(countHoldings),
  holdSnapshot: async (isHeld: boolean) => (await opened).holdSnapshot(isHeld),
  loadPlayerNames: (world: string) => read((db) => loadPlayerNames(db, world)),
  loadValuesAfter: (world: string, last: Omit<SavedValue, 'json'>) => read((db) => loadValuesAfter(db, world, last)),
  writeWorld: (world: string, changes: Save) => change((db) => writeWorld(db, world, changes)),
  dropSaves: (world: string) => change((db) => dropSaves(db, world)),
  moveRows: (kinds: RowKind[], from: string, to: string, aside: string) =>
    change((db) => moveRows(db, kinds, from, to, aside)),
  write: async (batch: Batch) => (await opened).write(batch),
};

export type Operations = typeof shared & SqliteOperations & PostgresOperations;
export interface UrgentRead {
  world: string;
  playerId: number;
}
export type UrgentReply = { values: SavedValue[] } | { error: string };

// Calls wait in the port until this listens.
void opened.then(({ own }) => {
  const operations = Object.entries({ ...shared, ...own }).map(([name, operation]) => [
    name,
    (...parameters: unknown[]) =>
      (Reflect.apply(operation, undefined, parameters) as Promise<unknown>).catch((error: Error) => {
        throw packError(error);
      }),
  ]);
  callParent(Object.fromEntries(operations) as object);
});

urgent.on('message', ({ world, playerId }: UrgentRead) => {
  void shared
    .loadValues(world, playerId)
    .then(
      (values): UrgentReply => ({ values }),
      ({ message }: Error): UrgentReply => ({ error: message }),
    )
    .then((reply) => {
      urgent.postMessage(reply);
      Atomics.add(bell, 0, 1);
      Atomics.notify(bell, 0);
    });
});
