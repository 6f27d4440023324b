import type { Batch } from './sql/commit.ts';
import type { Database } from './sql/database.ts';

export type Work<Result> = (db: Database) => Promise<Result>;

/** What differs between SQLite and PostgreSQL on the store's thread. The queries themselves are the same. */
export interface Backend<Own extends object = object> {
  /** For one query. */
  read<Result>(work: Work<Result>): Promise<Result>;
  /** For several, which see the store as it was at one moment. */
  readTogether<Result>(work: Work<Result>): Promise<Result>;
  /** Until it is let go, every read sees the store as the first did, whatever a server writes meanwhile. */
  holdSnapshot(isHeld: boolean): Promise<void>;
  /** A transaction, for the store's owner. */
  change<Result>(work: Work<Result>): Promise<Result>;
  /** Resolves with a description of each row that had to be left out. */
  write(batch: Batch): Promise<string[]>;
  /** The operations that only this kind of store has. */
  own: Own;
}
