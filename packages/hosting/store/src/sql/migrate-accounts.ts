import { sql } from 'kysely';
import { createTable } from './create-table.ts';
import type { Database } from './database.ts';

/** Everyone keeps their way into the worlds that they have played in. A generated world may have had an open door. */
async function admitPlayers(db: Database): Promise<void> {
  await createTable(db, 'admissions', { id: 'text' }, { world: 'text', accountId: 'text', invite: 'text?' });
  await sql`
    insert into admissions (id, world, account_id, invite)
    select world || ' ' || account_id, world, account_id,
      case when world in (select world from dats where recipe is not null) then null else '' end
    from players where account_id in (select id from accounts)`.execute(db);
}

async function turnAddressBansIntoBars(db: Database): Promise<void> {
  await createTable(db, 'bars', { id: 'text' }, { accountId: 'text', mark: 'text' });
  await sql`insert into bars (id, account_id, mark) select account_id || ' ' || id, account_id, id from address_bans`.execute(
    db,
  );
  await db.schema.dropTable('addressBans').execute();
}

/** The accounts' part of format 3. The worlds already have their ids. */
export async function migrateAccounts(db: Database): Promise<void> {
  await db.schema.createIndex('playersByAccount').on('players').column('accountId').execute();
  const accounts = db.schema.alterTable('accounts');
  await accounts.addColumn('muteReason', 'text', (column) => column.notNull().defaultTo('')).execute();
  // Nothing says which of them have done nothing.
  await accounts.addColumn('kept', 'integer', (column) => column.notNull().defaultTo(1)).execute();
  await db.schema.alterTable('tokens').addColumn('browser', 'text').execute();
  await db.schema.alterTable('invites').addColumn('world', 'text').execute();
  await admitPlayers(db);
  await turnAddressBansIntoBars(db);
}
