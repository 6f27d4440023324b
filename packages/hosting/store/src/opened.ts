import type { Logger } from '@portalspace/common';
import type { Cache } from './postgres/file-cache.ts';
import type { Session } from './postgres/session.ts';
import type { LedgerRows } from './sql/ledger-rows.ts';
import type { WorkerLink } from './worker-link.ts';

export interface StoreOptions {
  folder: string;
  /** The bundle of `worker.ts`. */
  worker: URL;
  log: Logger;
  /** For a command: open the store even if a server has it. It may then write nothing but `orders` and `dats`. */
  besideServer?: boolean;
  /** Refuse a folder or a database that has no store, so that a mistyped name is noticed. */
  mustExist?: boolean;
  /** The URL of a PostgreSQL database, in place of the folder's SQLite file. */
  database?: string;
  /** With `database`: share it with other nodes, which see `about`. The store then has a `cluster`, and saves no file until it is told to sync. */
  node?: { about: string };
  /** Whether to wait for a database that is away for as long as it takes. A server does so anyway. */
  isPatient?: boolean;
}

/** A store that is ready to be used, in SQLite or in PostgreSQL. */
export interface Opened {
  /** The file, or the database as it may be shown. */
  name: string;
  folder: string;
  link: WorkerLink;
  rows: LedgerRows;
  isOwner: boolean;
  /** What to do when saving fails. */
  advice: string;
  /** `position` is where a node of a cluster starts to read the feed. */
  postgres?: { session: Session; cache: Cache; position: number | undefined };
  close(isSaved: boolean): Promise<void>;
}
