/** Keeps a statement well under SQLite's 32,766 parameters. */
const ROWS_PER_STATEMENT = 256;

/** Slices whose lengths are powers of two, so that a few prepared statements serve every count. */
export function* inBatches<T>(rows: readonly T[]): Generator<T[]> {
  for (let at = 0, length = ROWS_PER_STATEMENT; at < rows.length; at += length) {
    while (at + length > rows.length) length /= 2;
    yield rows.slice(at, at + length);
  }
}

/** PostgreSQL refuses an upsert that has a key twice. */
export const lastOfEach = <T>(rows: readonly T[], keyOf: (row: T) => string): T[] => [
  ...new Map(rows.map((row) => [keyOf(row), row])).values(),
];
