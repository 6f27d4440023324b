import { resolve } from 'node:path';
import { type Logger, Refusal } from '@portalspace/common';
import { openStore, type Store, Unavailable } from '@portalspace/store';
import { STORE_WORKER } from '../installation.ts';
import type { Settings } from '../serve/settings.ts';
import { warn } from './output.ts';

export interface StoreNeeds {
  /** No server may be running on the store. */
  alone?: boolean;
  /** A folder or a database that has no store is given one. Otherwise it is refused, so that a mistyped name is noticed. */
  creates?: boolean;
  /** It uses no upload, import or island, so none is fetched from PostgreSQL. */
  withoutFiles?: boolean;
  /** It is part of a server's start, and so waits for a database that is away. */
  isPatient?: boolean;
}

/** The store tries twice a second, so this outlasts a restart of a database. */
const FAILURES_MAX = 6;

const ignore = (): void => {};
/** A command's failure is its one message. */
export const SILENCE: Logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** A large import takes longer to write than `close` waits. If writing keeps failing, it is `close` that says why. */
export async function untilSaved(store: Store): Promise<void> {
  const { failures } = store.health;
  for (let isSaved = false; !isSaved && store.health.failures < failures + FAILURES_MAX && !store.isLost;)
    isSaved = await store.savedWithin(500);
}

/** Opens a data folder's store, or the database's, for one command. */
export async function withStore<Result>(
  { data, database }: Pick<Settings, 'data' | 'database'>,
  { alone = false, creates = false, withoutFiles = false, isPatient }: StoreNeeds,
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  const log = { ...SILENCE, warn: (_: object, message: string) => warn(message) };
  const store = await openStore({
    folder: data,
    database,
    worker: STORE_WORKER,
    log,
    besideServer: true,
    mustExist: !creates,
    isPatient,
  });
  try {
    if (alone && !store.isOwner)
      throw new Refusal(`A server is running on ${database ? store.name : resolve(data)}. Stop it, and try again.`);
    if (!withoutFiles) await store.syncFiles();
    const result = await work(store);
    if (!withoutFiles) await store.syncFiles();
    await untilSaved(store);
    if (store.leftOut !== undefined)
      throw new Refusal(`${store.name} cannot hold ${store.leftOut}, so that was not saved. The other changes were.`);
    return result;
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    throw new Refusal(`The database ${store.name} has gone away: ${error.message}. Try again when it is back.`);
  } finally {
    await store.close();
  }
}
