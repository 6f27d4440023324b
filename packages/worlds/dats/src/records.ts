import { formatId, type Result } from '@portalspace/common';
import {
  DatError,
  type DatKind,
  datOf,
  parseRecord,
  type RecordOf,
  type RecordType,
  recordTypeOf,
} from '@portalspace/dat';
import { LRUCache } from 'lru-cache';

/** Where record bytes come from: files on the server, HTTP in a client. */
export interface RecordSource {
  /**
   * Resolves with `undefined` for a record that does not exist, and rejects with a `DatError` for one that is damaged.
   * Any other rejection, such as a dropped link, is passing: it is not remembered, and reaches the caller.
   */
  read(dat: DatKind, id: number): Promise<Uint8Array | undefined>;
}

export type RecordFailure = 'missing' | 'damaged';

/** Parsed records, through a bounded cache. Callers share what they get, and must not change it. */
export interface Records {
  /** For a record that may well be absent: only damage is reported. */
  find<T extends RecordType>(type: T, id: number): Promise<Result<RecordOf<T>, RecordFailure>>;
  /** For a record that something refers to: its absence is reported too, unless the id is 0, which means none. */
  get<T extends RecordType>(type: T, id: number): Promise<RecordOf<T> | undefined>;
  /** What `make` gives for this key, kept apart from the records that it reads, which are far larger. */
  digest<T>(key: string, make: () => Promise<T>, bytesOf: (digest: T) => number): Promise<T>;
  /** Reports "TYPE ID `problem`", once for each record. */
  report(type: RecordType, id: number, problem: string): void;
}

export interface RecordsOptions {
  onProblem?: (message: string) => void;
  /** An estimate of the memory that parsed records may hold. Beyond it the one used longest ago is dropped. */
  cacheBytesMax?: number;
}

const CACHE_BYTES_DEFAULT = 32 * 1024 * 1024;
const DIGEST_BYTES_MAX = 16 * 1024 * 1024;
const ENTRY_BYTES = 100;
const ENTRY_SHARE_MAX = 2 / 3;
/** A parsed record takes about this many times its stored size. */
const PARSED_GROWTH = 10;
/** Past this many distinct problems the dats are beyond listing, and further ones go unreported. */
const PROBLEMS_MAX = 10_000;

type Loaded = Result<unknown, RecordFailure>;

export function createRecords(source: RecordSource, options: RecordsOptions = {}): Records {
  const { onProblem, cacheBytesMax = CACHE_BYTES_DEFAULT } = options;
  const cache = new LRUCache<string, Loaded>({ maxSize: cacheBytesMax });
  const digests = new LRUCache<string, { value: unknown }>({ maxSize: DIGEST_BYTES_MAX });
  const loading = new Map<string, Promise<Loaded>>();
  const reported = new Set<string>();

  function report(type: RecordType, id: number, problem: string): void {
    const name = `${type} ${formatId(id)}`;
    if (reported.has(name) || reported.size >= PROBLEMS_MAX) return;
    reported.add(name);
    onProblem?.(`${name} ${problem}`);
  }

  async function load(type: RecordType, id: number, key: string): Promise<Loaded> {
    let loaded: Loaded = { ok: false, code: 'missing' };
    let size = ENTRY_BYTES;
    try {
      const bytes = await source.read(datOf(type), id);
      if (bytes) {
        loaded = { ok: true, value: parseRecord(type, bytes) };
        // An image is large, and takes no parsing to speak of.
        if (type === 'RenderSurface') return loaded;
        size += bytes.length * PARSED_GROWTH;
      }
    } catch (error) {
      if (!(error instanceof DatError)) throw error;
      report(type, id, `is damaged: ${error.message}`);
      loaded = { ok: false, code: 'damaged' };
    }
    // One that would not fit is kept all the same, or each of a dungeon's cells might parse it again.
    cache.set(key, loaded, { size: Math.min(size, Math.ceil(ENTRY_SHARE_MAX * cacheBytesMax)) });
    return loaded;
  }

  async function find<T extends RecordType>(type: T, id: number): Promise<Result<RecordOf<T>, RecordFailure>> {
    if (recordTypeOf(datOf(type), id) !== type) return { ok: false, code: 'missing' };
    const key = `${type} ${id}`;
    let loaded = cache.get(key) ?? loading.get(key);
    if (!loaded) {
      loaded = load(type, id, key).finally(() => loading.delete(key));
      loading.set(key, loaded);
    }
    return (await loaded) as Result<RecordOf<T>, RecordFailure>;
  }

  async function get<T extends RecordType>(type: T, id: number): Promise<RecordOf<T> | undefined> {
    const found = await find(type, id);
    if (found.ok) return found.value;
    if (found.code === 'missing' && id !== 0) report(type, id, 'is missing');
    return undefined;
  }

  async function digest<T>(key: string, make: () => Promise<T>, bytesOf: (digest: T) => number): Promise<T> {
    const known = digests.get(key);
    if (known) return known.value as T;
    const value = await make();
    digests.set(key, { value }, { size: ENTRY_BYTES + bytesOf(value) });
    return value;
  }

  return { find, get, digest, report };
}

/** A source over records that are already in memory. */
export function memorySource(dats: Partial<Record<DatKind, ReadonlyMap<number, Uint8Array>>>): RecordSource {
  return { read: (dat, id) => Promise.resolve(dats[dat]?.get(id)) };
}
