import { sql } from 'kysely';
import type { Backend, Work } from '../backend.ts';
import { copyTo, pack, unpack } from './backup-rows.ts';
import { commitBatch } from './commit.ts';
import { openDatabase, pragma } from './database.ts';
import { type FileGuard, guardFiles } from './lost-files.ts';
import { formatOf, migrate } from './migrations.ts';
import { hasPlayers } from './saves-rows.ts';

export interface SqliteOperations {
  format(): Promise<number>;
  prepare(): Promise<void>;
  migrate(): Promise<void>;
  hasPlayers(): Promise<boolean>;
  copyTo(target: string): Promise<void>;
  pack(dataFolder: string): Promise<void>;
  unpack(dataFolder: string): Promise<void>;
  checkpoint(): Promise<unknown>;
}

/** After a burst of writes the log file shrinks back to this. */
const LOG_BYTES_KEPT = 16 * 1024 * 1024;
/** Commits that were acknowledged long ago may still be in the log, so an idle store looks too. */
const GUARD_PERIOD_MS = 200;

export function openSqlite(path: string): Backend<SqliteOperations> {
  const db = openDatabase(path);
  let guard: FileGuard | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let isSnapshotHeld = false;

  /** There is one connection, so a transaction must end before the next call starts. */
  function inTurn<Result>(work: Work<Result>): Promise<Result> {
    const result = queue.then(() => work(db));
    queue = result.catch(() => {});
    return result;
  }

  const transact = <Result>(work: Work<Result>): Promise<Result> => db.transaction().execute(work);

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

  return {
    read: inTurn,
    readTogether: (work) => inTurn(() => (isSnapshotHeld ? work(db) : transact(work))),
    holdSnapshot: (isHeld) =>
      inTurn(async () => {
        await (isHeld ? sql`begin` : sql`rollback`).execute(db);
        isSnapshotHeld = isHeld;
      }),
    change: (work) => inTurn(() => transact(work)),
    write: (batch) =>
      inTurn(async () => {
        await prepare();
        const refused = await commitBatch(batch, transact);
        // What is acknowledged then does not rest on the log, which people take for a log that may be emptied.
        await pragma(db, 'wal_checkpoint(passive)');
        await endIfFileIsLost();
        return refused;
      }),
    own: {
      format: () => inTurn(formatOf),
      prepare: () => inTurn(prepare),
      migrate: () => inTurn(migrate),
      hasPlayers: () => inTurn(hasPlayers),
      copyTo: (target) => inTurn(() => copyTo(db, target)),
      pack: (dataFolder) => inTurn(() => pack(db, dataFolder)),
      unpack: (dataFolder) => inTurn(() => unpack(db, dataFolder)),
      checkpoint: () => inTurn(() => pragma(db, 'wal_checkpoint(truncate)')),
    },
  };
}
