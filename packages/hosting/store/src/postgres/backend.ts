// The store's thread, on PostgreSQL. Only this and what it imports load the driver.
import { Refusal } from '@portalspace/common';
import type { ControlledTransaction } from 'kysely';
import type { Backend, Work } from '../backend.ts';
import type { Lease, Survey } from '../cluster-types.ts';
import { FencedOut, Unavailable } from '../errors.ts';
import { type Batch, commitBatch } from '../sql/commit.ts';
import type { Database, Schema } from '../sql/database.ts';
import { type Clash, formGame, joinGame } from '../sql/game-rows.ts';
import { type LedgerRows, loadLedger } from '../sql/ledger-rows.ts';
import { hasPlayers } from '../sql/saves-rows.ts';
import { describeDatabase } from './address.ts';
import * as cluster from './cluster-rows.ts';
import { connect } from './connection.ts';
import { copyIn, copyOut } from './copying.ts';
import { type Cache, removeFile, syncFiles } from './file-cache.ts';
import { type Member, type MemberKind, Membership } from './membership.ts';
import { Pulse } from './pulse.ts';
import { findStore, type Installed, lock, migrateDatabase } from './schema.ts';

export interface PostgresSetup {
  url: string;
  self: Member;
  /** The cells of a `Pulse`. */
  pulse: BigInt64Array;
}

export interface PostgresOperations {
  /** It changes nothing. */
  inspect(): Promise<(Installed & { hasPlayers: boolean }) | undefined>;
  install(): Promise<Installed>;
  join(): Promise<MemberKind | undefined>;
  leave(): Promise<void>;
  loadAll(): Promise<{ rows: LedgerRows; position: number }>;
  formSharedGame(ids: readonly string[]): Promise<{ home: string; clashes: Clash[] }>;
  readFeed(position: number): Promise<cluster.FeedPage>;
  survey(): Promise<Survey>;
  hasNode(id: string): Promise<boolean>;
  announce(about: string): Promise<void>;
  takeLease(name: string): Promise<Lease>;
  syncFiles(cache: Cache): Promise<string | undefined>;
  removeFile(cache: Cache, path: string): Promise<void>;
  copyOut(file: string, folder: string): Promise<void>;
  copyIn(file: string, folder: string): Promise<void>;
}

const READERS = 4;
/** A server gives up on a statement soon, and tries again on a new connection. */
const SERVER_WAITS = { waitMs: 5000, waitMsMax: 160_000 };
/** A command does not try for long, so each try is given longer. One statement may move all of a world's rows. */
const COMMAND_WAITS = { waitMs: 60_000, waitMsMax: 60_000 };
const MOVING_WAITS = { waitMs: 600_000, waitMsMax: 600_000 };
/** Short enough for a second try within a lease's time. */
const RENEWAL_WAITS = { waitMs: 1500, waitMsMax: 1500 };

const CLASH = /^23(505|P01)$/;

/** By PostgreSQL's code. */
const ADVICE: Record<string, string> = {
  '28P01': 'Check the user and the password. A sign such as @, / or # in them must be percent-encoded.',
  '28000': "Check the user, and that the database's pg_hba.conf lets this machine in.",
  '3D000': 'Check its name, or make it with "createdb".',
  '42501': 'Make this user the owner of the database.',
  '25006': 'Name the primary, and not a replica.',
};

export function openPostgres({ url, self, pulse: cells }: PostgresSetup): Backend<PostgresOperations> {
  const pulse = new Pulse(cells);
  const waits = self.kind === 'command' ? COMMAND_WAITS : SERVER_WAITS;
  const pool = (job: string, size: number, limits = waits): Database =>
    connect({ url, name: `portalspace ${self.id} ${job}`, size, ...limits });
  const [readers, files] = [pool('reads', READERS), pool('files', 1)];
  const writer = pool('commits', 1, self.kind === 'command' ? MOVING_WAITS : waits);
  const prompt = pool('lease', 1, self.kind === 'node' ? RENEWAL_WAITS : SERVER_WAITS);
  const membership = new Membership(prompt, self, pulse);
  let snapshot: ControlledTransaction<Schema> | undefined;

  const read = <Result>(work: Work<Result>): Promise<Result> => work(snapshot ?? readers);
  const readTogether = <Result>(work: Work<Result>): Promise<Result> =>
    snapshot ? work(snapshot) : readers.transaction().setIsolationLevel('repeatable read').execute(work);

  /** Callers wait here and not in the pool, where waiting has a time limit. */
  function inTurns(db: Database): <Result>(work: Work<Result>) => Promise<Result> {
    let queue: Promise<unknown> = Promise.resolve();
    return (work) => {
      const result = queue.then(() => work(db));
      queue = result.catch((error: unknown) => error instanceof FencedOut && (pulse.standing = 'lost'));
      return result;
    };
  }
  const [withWriter, withFiles] = [inTurns(writer), inTurns(files)];
  const transact = <Result>(work: Work<Result>): Promise<Result> => withWriter((db) => db.transaction().execute(work));
  const change = <Result>(work: Work<Result>): Promise<Result> =>
    transact((db) => cluster.fence(db, self.id).then(() => work(db)));

  function commit(batch: Batch): Promise<string[]> {
    return commitBatch(batch, (work) =>
      transact(async (db) => {
        if (!(await cluster.countCommit(db, self.id, batch.number))) return;
        if (pulse.standing !== 'guest') await cluster.fence(db, self.id);
        await work(db);
        if (batch.shared) await cluster.writeShared(db, self.id, batch.shared);
      }),
    );
  }

  /** Nodes that start together write the same rows, and the slower clashes with the faster. That is no failure. */
  const write = (batch: Batch): Promise<string[]> =>
    commit(batch).catch((error: { code?: string }) =>
      CLASH.test(error.code ?? '') ? commit(batch) : Promise.reject(error),
    );

  function refuse(error: Error & { code?: string }): never {
    if (error instanceof Unavailable || error instanceof Refusal) throw error;
    const cause = /password must be/.test(error.message) ? 'it wants a password' : error.message;
    const advice = ADVICE[error.code ?? ''] ?? 'Check --database.';
    throw new Refusal(`The database ${describeDatabase(url)} cannot be used: ${cause}. ${advice}`);
  }

  async function inspect(): ReturnType<PostgresOperations['inspect']> {
    const found = await findStore(prompt);
    return found && { ...found, hasPlayers: await hasPlayers(prompt) };
  }

  return {
    read,
    readTogether,
    change,
    write,
    async holdSnapshot(isHeld) {
      const held = snapshot;
      snapshot = isHeld ? await readers.startTransaction().setIsolationLevel('repeatable read').execute() : undefined;
      await held?.rollback().execute();
    },
    own: {
      inspect: () => inspect().catch(refuse),
      install: () => transact(migrateDatabase).catch(refuse),
      join: () => membership.join().catch(refuse),
      leave: () => membership.leave(),
      loadAll: () =>
        readTogether(async (db) => ({ rows: await loadLedger(db), position: await cluster.lastChange(db) })),
      formSharedGame: (ids) =>
        change(async (db) => {
          await lock(db, 'game');
          // Forming a game may move players' rows, which it must not do under a node that is running them.
          const isRunning = (await cluster.survey(db)).leases.some(({ node }) => node !== self.id);
          return isRunning ? { home: await joinGame(db, ids), clashes: [] } : formGame(db, ids);
        }),
      readFeed: (position) => cluster.readFeed(readers, self.id, position),
      survey: () => readTogether(cluster.survey),
      hasNode: (id) => cluster.hasNode(readers, id),
      announce: (about) => cluster.announce(readers, self.id, about),
      takeLease: (name) => change((db) => cluster.takeLease(db, self.id, name)),
      syncFiles: (cache) => withFiles((db) => syncFiles(db, cache)),
      removeFile: (cache, path) => withFiles((db) => removeFile(db, cache, path)),
      copyOut: (file, folder) => readTogether((db) => copyOut(db, file, folder)),
      copyIn: (file, folder) => change((db) => copyIn(db, file, folder)),
    },
  };
}
