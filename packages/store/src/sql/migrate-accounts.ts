import type { Database } from './database.ts';

/** The accounts' part of format 3. The worlds already have their ids. */
export async function migrateAccounts(db: Database): Promise<void> {
  await db.schema.createIndex('playersByAccount').on('players').column('accountId').execute();
}
