// One commit's rows, on either store.
import type { SharedSave } from '@portalspace/runtime/span';
import { sql } from 'kysely';
import { LEDGER_TABLES } from '../rows.ts';
import type { Database } from './database.ts';
import { type EditRow, writeEdits } from './edit-rows.ts';
import { type LedgerChanges, writeLedger } from './ledger-rows.ts';
import { writeWorld } from './world-rows.ts';

export interface Batch {
  /** Counts this store's commits, so that one whose answer was lost is not written again. */
  number: number;
  ledger: LedgerChanges;
  worlds: { id: string; changes: SharedSave }[];
  edits: EditRow[];
  /** From a node of a cluster. */
  shared?: SharedChanges;
}

export interface SharedChanges {
  /** For the feed, if there is anything to tell. */
  entry: string | undefined;
  /** The leases that the node gives up. */
  releases: string[];
}

/** SQLite's codes and PostgreSQL's. A clash of keys is not among them, since only another writer causes one. */
const BAD_VALUE = /^(SQLITE_(CONSTRAINT|TOOBIG|MISMATCH)|22|23502|54000)/;
const LABEL_LENGTH_MAX = 120;

/** Whether trying again could never help. */
const isBadValue = (error: unknown): boolean =>
  error instanceof TypeError || BAD_VALUE.test((error as { code?: string }).code ?? '');

async function writeWhole(db: Database, { worlds, edits, ledger }: Batch): Promise<void> {
  for (const { id, changes } of worlds) await writeWorld(db, id, changes);
  await writeEdits(db, edits);
  // Last, since it removes what forgotten accounts had in the worlds.
  await writeLedger(db, ledger);
}

/** What each row is called, and a function that writes it. A ledger's ids may be secrets, and are not named. */
function* rowsOf(db: Database, { worlds, edits, ledger }: Batch): Generator<[string, () => Promise<void>]> {
  for (const { id, changes } of worlds) {
    const write = (part: Partial<SharedSave>) => () => writeWorld(db, id, { players: [], values: [], ...part });
    yield [`the state of ${id}`, write({ ageSeconds: changes.ageSeconds, crowd: changes.crowd })];
    for (const player of changes.players) yield [`player ${player.id} in ${id}`, write({ players: [player] })];
    for (const value of changes.values)
      yield [`${value.plugin}'s value ${JSON.stringify(value.key)} in ${id}`, write({ values: [value] })];
  }
  for (const edit of edits) yield [`the edit of ${edit.name} in ${edit.world}`, () => writeEdits(db, [edit])];
  for (const name of LEDGER_TABLES) {
    const { puts, deletes } = ledger[name];
    yield [`rows of ${name}`, () => writeLedger(db, { [name]: { puts: [], deletes } })];
    for (const row of puts) yield [`a row of ${name}`, () => writeLedger(db, { [name]: { puts: [row], deletes: [] } })];
  }
}

async function writeSifting(db: Database, batch: Batch): Promise<string[]> {
  const refused: string[] = [];
  for (const [label, write] of rowsOf(db, batch)) {
    await sql`savepoint one_row`.execute(db);
    await write().catch(async (error: Error) => {
      if (!isBadValue(error)) throw error;
      refused.push(`${label.slice(0, LABEL_LENGTH_MAX)} (${error.message})`);
      await sql`rollback to one_row`.execute(db);
    });
    await sql`release one_row`.execute(db);
  }
  return refused;
}

/**
 * Calls `transact`, which runs its work in a transaction. If a row is one that the database can never hold, it does so
 * again without that row, since retrying would stop all saving. Resolves with a description of each row left out.
 */
export async function commitBatch(
  batch: Batch,
  transact: (work: (db: Database) => Promise<unknown>) => Promise<unknown>,
): Promise<string[]> {
  let refused: string[] = [];
  await transact((db) => writeWhole(db, batch)).catch((error: unknown) => {
    if (!isBadValue(error)) throw error;
    return transact(async (db) => (refused = await writeSifting(db, batch)));
  });
  return refused;
}
