import type { ColumnDataType } from 'kysely';
import type { Database } from './database.ts';

type Columns = Record<string, ColumnDataType | `${ColumnDataType}?`>;

/** A column is `not null` unless its type ends in a question mark. */
export async function createTable(db: Database, name: string, key: Columns, rest: Columns): Promise<void> {
  let table = db.schema.createTable(name);
  for (const [column, type] of Object.entries({ ...key, ...rest })) {
    const dataType = type.replace('?', '') as ColumnDataType;
    table = table.addColumn(column, dataType, (added) => (type === dataType ? added.notNull() : added));
  }
  await table.addPrimaryKeyConstraint(`${name}Key`, Object.keys(key) as never[]).execute();
}
