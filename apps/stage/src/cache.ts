/** Loads what is wanted, in the order that it was wanted, and drops what has gone longest unwanted. */
export interface Cache<Key, Value> {
  /** Marks a key as wanted in this round, and returns its value if that has arrived. */
  want(key: Key): Value | undefined;
  /** As `want`, but starts no load: for what is just out of range, and should not go if it is there. */
  keep(key: Key): Value | undefined;
  /** Its value, without marking it. */
  peek(key: Key): Value | undefined;
  /** Has it loaded again when it is next wanted or kept. Until then its old value serves. */
  refresh(key: Key): void;
  /** The same for each key that passes, or for all. */
  refreshAll(passes?: (key: Key) => boolean): void;
  /** Ends a round: keeps at most `idleMax` unwanted entries and, unless `paused`, starts the loads that are due. */
  settle(idleMax: number, paused?: boolean): Tally;
  /** Drops everything, and ignores loads under way. */
  clear(): void;
}

export interface Tally {
  wanted: number;
  /** Wanted, and still to come. */
  pending: number;
}

export interface CacheOptions<Key, Value> {
  load(key: Key): Promise<Value>;
  /** How many loads may be under way. Few, so that what becomes urgent does not queue behind what no longer is. */
  loadsMax: number;
  /** Called when something has arrived or is to be tried again, and so another round is due. */
  onChange(): void;
  onDrop?(key: Key): void;
}

interface Entry<Value> {
  state: 'queued' | 'loading' | 'loaded' | 'resting';
  value: Value | undefined;
  failures: number;
  /** What is on its way is already out of date. */
  isStale?: boolean;
}

/** After this many failures, nobody waits for an entry any longer, though it is still tried. */
const FAILURES_WAITED_FOR = 3;
const RETRY_MS = 1000;
const RETRY_MS_MAX = 30_000;

/** `admit` turns what was loaded into what is kept, only if the entry has not been dropped meanwhile. */
export function createCache<Key, Loaded, Value = Loaded>(
  { load, loadsMax, onChange, onDrop }: CacheOptions<Key, Loaded>,
  admit: (loaded: Loaded, key: Key) => Value = (loaded) => loaded as unknown as Value,
): Cache<Key, Value> {
  /** In the order that they were last marked. */
  const entries = new Map<Key, Entry<Value>>();
  const marked = new Set<Key>();
  let queue: Key[] = [];
  let loads = 0;

  async function run(key: Key, entry: Entry<Value>): Promise<void> {
    entry.state = 'loading';
    entry.isStale = false;
    loads++;
    try {
      const loaded = await load(key);
      if (entries.get(key) === entry) entry.value = admit(loaded, key);
      entry.state = entry.isStale ? 'queued' : 'loaded';
    } catch (error) {
      entry.state = 'resting';
      if (++entry.failures === FAILURES_WAITED_FOR)
        console.warn(`Part of the world cannot be loaded: ${String(error)}`);
      setTimeout(wake, Math.min(RETRY_MS_MAX, RETRY_MS * entry.failures), entry);
    }
    loads--;
    startLoads();
    onChange();
  }

  function wake(entry: Entry<Value>): void {
    entry.state = 'queued';
    onChange();
  }

  function startLoads(): void {
    while (loads < loadsMax && queue.length > 0) {
      const key = queue.shift() as Key;
      const entry = entries.get(key);
      if (entry?.state === 'queued') void run(key, entry);
    }
  }

  function mark(key: Key, entry: Entry<Value>): Value | undefined {
    if (!marked.has(key)) {
      marked.add(key);
      entries.delete(key);
      entries.set(key, entry);
    }
    return entry.value;
  }

  function refresh(key: Key): void {
    const entry = entries.get(key);
    if (entry?.state === 'loaded') entry.state = 'queued';
    else if (entry) entry.isStale = true;
  }

  function settle(idleMax: number, paused = false): Tally {
    for (const [key, { state }] of entries) {
      if (marked.has(key)) break;
      if (state !== 'queued' && entries.size - marked.size <= idleMax) continue;
      entries.delete(key);
      if (state === 'loaded') onDrop?.(key);
    }
    const due = [...entries].filter(([key, { state }]) => marked.has(key) && state !== 'loaded');
    const tally = {
      wanted: marked.size,
      pending: due.filter(([, { failures }]) => failures < FAILURES_WAITED_FOR).length,
    };
    queue = paused ? [] : due.map(([key]) => key);
    marked.clear();
    startLoads();
    return tally;
  }

  return {
    want: (key) => mark(key, entries.get(key) ?? { state: 'queued', value: undefined, failures: 0 }),
    keep(key) {
      const entry = entries.get(key);
      return entry && (entry.state === 'loaded' || entry.value !== undefined) ? mark(key, entry) : undefined;
    },
    refresh,
    refreshAll: (passes = () => true) => [...entries.keys()].filter(passes).forEach(refresh),
    peek: (key) => entries.get(key)?.value,
    settle,
    clear() {
      entries.clear();
      marked.clear();
    },
  };
}

/** Tells whoever makes the rounds that something has arrived. */
export interface ChangeFlag {
  raise(): void;
  /** Whether it was raised since this was last called. */
  take(): boolean;
}

export function createChangeFlag(): ChangeFlag {
  const raised = new Set<true>();
  return { raise: () => void raised.add(true), take: () => raised.delete(true) };
}

export function sumTallies(tallies: Tally[]): Tally {
  return tallies.reduce((a, b) => ({ wanted: a.wanted + b.wanted, pending: a.pending + b.pending }), {
    wanted: 0,
    pending: 0,
  });
}
