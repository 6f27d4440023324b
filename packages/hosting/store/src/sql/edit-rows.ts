import { inBatches, lastOfEach } from './batches.ts';
import type { Database } from './database.ts';

/** Without `json` it is deleted. */
export interface EditRow {
  world: string;
  name: string;
  json: string | undefined;
}

export async function loadEdits(db: Database, world: string): Promise<Map<string, string>> {
  const rows = await db
    .selectFrom('edits')
    .select(['name', 'json'])
    .where('world', '=', world)
    .orderBy('name')
    .execute();
  return new Map(rows.map(({ name, json }) => [name, json]));
}

export async function writeEdits(db: Database, all: EditRow[]): Promise<void> {
  for (const world of new Set(all.map((row) => row.world))) {
    const rows = lastOfEach(
      all.filter((row) => row.world === world),
      ({ name }) => name,
    );
    for (const names of inBatches(rows.map(({ name }) => name)))
      await db.deleteFrom('edits').where('world', '=', world).where('name', 'in', names).execute();
    const kept = rows.flatMap(({ name, json }) => (json === undefined ? [] : { world, name, json }));
    for (const batch of inBatches(kept)) await db.insertInto('edits').values(batch).execute();
  }
}
