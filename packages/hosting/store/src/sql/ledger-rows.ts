import type { Kysely } from 'kysely';
import { type Ledger, LEDGER_TABLES } from '../rows.ts';
import type { TableChanges } from '../table.ts';
import { inBatches } from './batches.ts';
import type { Database } from './database.ts';
import { forgetPlayers } from './world-rows.ts';

export type LedgerRows = { [Name in keyof Ledger]: Ledger[Name][] };
export type LedgerChanges = { [Name in keyof Ledger]: TableChanges<Ledger[Name]> };

/** Every table of the ledger is keyed by `id`, which is all that these queries need to know of it. */
const byId = (db: Database): Kysely<Record<string, { id: string | number }>> => db as never;

export async function loadTable<Name extends keyof Ledger>(db: Database, name: Name): Promise<Ledger[Name][]> {
  const rows = await byId(db)
    .selectFrom(name as string)
    .selectAll()
    .orderBy('id')
    .execute();
  return rows as Ledger[Name][];
}

export async function loadLedger(db: Database): Promise<LedgerRows> {
  const tables: Partial<Record<keyof Ledger, unknown>> = {};
  for (const name of LEDGER_TABLES) tables[name] = await loadTable(db, name);
  return tables as LedgerRows;
}

export async function writeLedger(db: Database, changes: Partial<LedgerChanges>): Promise<void> {
  for (const name of LEDGER_TABLES) {
    const { puts, deletes }: TableChanges<{ id: string | number }> = changes[name] ?? { puts: [], deletes: [] };
    for (const ids of inBatches([...deletes, ...puts.map(({ id }) => id)]))
      await byId(db).deleteFrom(name).where('id', 'in', ids).execute();
    for (const rows of inBatches(puts)) await byId(db).insertInto(name).values(rows).execute();
  }
  for (const ids of inBatches(changes.accounts?.deletes ?? [])) await forgetPlayers(db, ids);
}
