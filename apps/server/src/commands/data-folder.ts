import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Logger, Refusal } from '@portalspace/common';
import { openStore, type Store, STORE_FILE } from '@portalspace/store';
import { STORE_WORKER } from '../installation.ts';

export interface StoreNeeds {
  /** No server may be running on the folder. */
  alone?: boolean;
  /** A folder that has no store is given one. Otherwise it is refused, so that a mistyped path is noticed. */
  creates?: boolean;
}

const ignore = (): void => {};
/** A command's failure is its one message. */
export const SILENCE: Logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** A large import takes longer to write than `close` waits. If writing fails, it is `close` that says why. */
export async function untilSaved(store: Store): Promise<void> {
  for (let isSaved = false; !isSaved && store.health.failures === 0;) isSaved = await store.savedWithin(500);
}

/** Opens a data folder's store for one command. */
export async function withStore<Result>(
  data: string,
  { alone = false, creates = false }: StoreNeeds,
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  if (!creates && !existsSync(resolve(data, STORE_FILE)))
    throw new Refusal(`No server has run in ${resolve(data)}. Name its data folder with --data.`);
  const store = await openStore({ folder: data, worker: STORE_WORKER, log: SILENCE, besideServer: true });
  try {
    if (alone && !store.isOwner) throw new Refusal(`A server is running on ${resolve(data)}. Stop it, and try again.`);
    const result = await work(store);
    await untilSaved(store);
    return result;
  } finally {
    await store.close();
  }
}
