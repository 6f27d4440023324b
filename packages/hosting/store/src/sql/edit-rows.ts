import type { Database } from './database.ts';

/** Without `json` it is deleted. */
export interface EditRow {
  world: string;
  name: string;
  json: string | undefined;
}

export async function loadEdits(db: Database, world: string): Promise<Map<string, string>> {
  const rows = await db.selectFrom('edits').select(['name', 'json']).where('world', '=', world).execute();
  return new Map(rows.map(({ name, json }) => [name, json]));
}

export async function writeEdits(db: Database, rows: EditRow[]): Promise<void> {
  for (const { world, name, json } of rows) {
    await db.deleteFrom('edits').where('world', '=', world).where('name', '=', name).execute();
    if (json !== undefined) await db.insertInto('edits').values({ world, name, json }).execute();
  }
}
