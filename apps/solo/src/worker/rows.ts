// One IndexedDB store of rows, which only the tab that opened it last may write.
import { Refusal } from '@portalspace/common';
import { messageOf } from '@portalspace/plugin-host';

/** A later release must go on reading every earlier one. */
const FORMAT_VERSION = 1;
const STORE = 'rows';
const OPENINGS_KEY = 'openings';
const RETRY_MS = 1000;

export interface RowsListener {
  /** Why nothing is being saved, or nothing once all is well again. */
  onProblem(problem: string | undefined): void;
  /** Another tab has opened the store, and nothing more is saved from this one. */
  onOvertaken(): void;
}

export interface Rows<Row> {
  loaded: Row[];
  /** Without a row, it deletes. All that is put in one go is written together. */
  put(key: string, row: Row | undefined): void;
  /** Resolves once all that has been put is stored, however many tries that takes. */
  saved(): Promise<void>;
  close(): void;
}

const NEVER = new Promise<never>(() => {});

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.addEventListener('success', () => resolve(request.result));
    request.addEventListener('error', () => reject(request.error));
  });
}

/** Resolves with what `work` does, once the transaction has been stored. */
async function transact<Result>(db: IDBDatabase, work: (store: IDBObjectStore) => Promise<Result>): Promise<Result> {
  const transaction = db.transaction(STORE, 'readwrite');
  const stored = new Promise((resolve, reject) => {
    transaction.addEventListener('complete', resolve);
    transaction.addEventListener('abort', () => reject(transaction.error ?? new Error('the browser refused')));
  });
  const working = work(transaction.objectStore(STORE));
  // Half of a commit must never be stored.
  working.catch(() => transaction.error ?? transaction.abort());
  return (await Promise.all([working, stored]))[0];
}

async function open<Row>(name: string): Promise<{ db: IDBDatabase; opening: number; loaded: Row[] }> {
  const request = indexedDB.open(name, FORMAT_VERSION);
  request.addEventListener('upgradeneeded', () => request.result.createObjectStore(STORE));
  const db = await resultOf(request);
  const all = await transact(db, async (store) => {
    const opening = (((await resultOf(store.get(OPENINGS_KEY))) as number | undefined) ?? 0) + 1;
    store.put(opening, OPENINGS_KEY);
    const rows = (await resultOf(store.getAll())) as (Row | number)[];
    return { opening, loaded: rows.filter((row): row is Row => typeof row !== 'number') };
  });
  return { db, ...all };
}

function describe(error: unknown): string {
  const cause =
    (error as Error).name === 'QuotaExceededError'
      ? 'this browser’s storage is full. Free some space, and keep this tab open until this notice goes'
      : `this browser will not store it (${messageOf(error).replace(/\.$/, '')})`;
  return `Your progress is not being saved: ${cause}.`;
}

/** Where the store cannot be opened, the game starts afresh and saves nothing, and the listener is told. */
export async function openRows<Row>(name: string, { onProblem, onOvertaken }: RowsListener): Promise<Rows<Row>> {
  const opened = await open<Row>(name).catch((error: Error) => {
    if (error.name === 'VersionError')
      throw new Refusal('Your saves are from a newer version of this game. Reload the page to get that version.');
    if (error.name === 'QuotaExceededError')
      throw new Refusal(
        'This browser’s storage is full, so your saves cannot be opened. Free some space, and try again.',
      );
    return onProblem(describe(error));
  });
  if (!opened) return { loaded: [], put() {}, saved: () => NEVER, close() {} };
  const { db, opening, loaded } = opened;
  const waiting = new Map<string, Row | undefined>();
  let latest = Promise.resolve();
  let isClosed = false;

  async function write(batch: [string, Row | undefined][], store: IDBObjectStore): Promise<boolean> {
    if ((await resultOf(store.get(OPENINGS_KEY))) !== opening) return false;
    for (const [key, row] of batch) {
      if (row === undefined) store.delete(key);
      else store.put(row, key);
    }
    return true;
  }

  async function insist(): Promise<void> {
    const batch = [...waiting];
    waiting.clear();
    for (let hasFailed = false; batch.length > 0; hasFailed = true) {
      if (isClosed) return NEVER;
      const isOurs = await transact(db, (store) => write(batch, store)).catch((error) => onProblem(describe(error)));
      if (isOurs) return hasFailed ? onProblem(undefined) : undefined;
      isClosed ||= isOurs === false;
      if (isOurs === false) onOvertaken();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  return {
    loaded,
    put: (key, row) => void waiting.set(key, row),
    saved: () => (latest = latest.then(insist)),
    close() {
      isClosed = true;
      db.close();
    },
  };
}
