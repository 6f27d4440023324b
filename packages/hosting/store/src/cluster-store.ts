// A node's leases, and its reading and writing of the feed.
import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from '@portalspace/common';
import type { Change, ClusterStore, Feed, Leases } from './cluster-types.ts';
import { Unavailable } from './errors.ts';
import type { Session } from './postgres/session.ts';
import type { Ledger } from './rows.ts';
import type { Batch, SharedChanges } from './sql/commit.ts';
import type { Table, TableChanges, Tables } from './table.ts';

type AnyChanges = TableChanges<{ id: string | number }>;

/** An entry of the feed. */
interface Entry extends Pick<Change, 'edits' | 'news'> {
  tables: Partial<Record<keyof Ledger, AnyChanges>>;
}

export interface NodeParts {
  id: string;
  session: Session;
  tables: Tables;
  position: number;
  /** There is something to write. Resolves once it is saved. */
  save(): Promise<void>;
  log: Logger;
}

const POLL_PERIOD_MS = 250;

function listen<Listener>(listeners: Set<Listener>, listener: Listener): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

class FeedReader implements Feed {
  readonly #session: Session;
  readonly #tables: Record<string, Pick<Table<{ id: string | number }>, 'apply'>>;
  readonly #log: Logger;
  readonly #listeners = new Set<(change: Change) => void>();
  readonly #appendListeners = new Set<() => void>();
  #latest: Promise<void> = Promise.resolve();
  #latestHasStarted = true;

  constructor({ session, tables, position, log }: NodeParts) {
    this.#session = session;
    this.#tables = tables;
    this.#log = log;
    session.pulse.readTo = position;
    void this.#poll();
  }

  get position(): number {
    return this.#session.pulse.readTo;
  }

  catchUp(): Promise<void> {
    if (!this.#latestHasStarted) return this.#latest;
    this.#latestHasStarted = false;
    const read = (): Promise<void> => {
      this.#latestHasStarted = true;
      return this.#read();
    };
    return (this.#latest = this.#latest.then(read, read));
  }

  /** The same, but it tries again whatever has failed, and so rejects only once the store is closed. */
  async insist(): Promise<void> {
    for (;;) {
      try {
        return await this.catchUp();
      } catch (error) {
        if (!(await this.#pause())) throw error;
      }
    }
  }

  onChange(listener: (change: Change) => void): () => void {
    return listen(this.#listeners, listener);
  }

  onAppend(listener: () => void): () => void {
    return listen(this.#appendListeners, listener);
  }

  tellOfAppend(): void {
    for (const listener of this.#appendListeners) this.#guard(listener);
  }

  async #poll(): Promise<void> {
    for (let told = ''; await this.#pause();) {
      try {
        await this.catchUp();
        told = '';
      } catch (error) {
        const { message } = error as Error;
        // The session reports a database that is away.
        if (message !== told && !(error instanceof Unavailable) && !this.#session.signal.aborted)
          this.#log.error({}, `Other nodes' changes cannot be read: ${message}. Trying again.`);
        told = message;
      }
    }
  }

  /** Resolves with whether the store is still open. */
  #pause(): Promise<boolean> {
    return delay(POLL_PERIOD_MS, true, { signal: this.#session.signal }).catch(() => false);
  }

  async #read(): Promise<void> {
    for (let hasMore = true; hasMore;) {
      const page = await this.#session.link.call('readFeed', this.position);
      for (const { number, node, json } of page.rows) {
        // Entries are kept for every node that is a member.
        if (number !== this.position + 1) throw new Error('this node has lost its place in the cluster');
        this.#session.pulse.readTo = number;
        if (json !== null) this.#apply(number, node, JSON.parse(json) as Entry);
      }
      ({ hasMore } = page);
    }
  }

  #apply(number: number, node: string, { tables, edits, news }: Entry): void {
    for (const [name, changes] of Object.entries(tables)) this.#guard(() => this.#tables[name].apply(changes));
    for (const listener of this.#listeners) this.#guard(() => listener({ number, node, edits, news }));
  }

  /** One listener's fault must not keep an entry from the others, or have a commit written again. */
  #guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#log.error({ err: error }, 'A listener to the feed of changes has failed');
    }
  }
}

export class NodeStore implements ClusterStore {
  readonly id: string;
  readonly leases: Leases;
  readonly feed: FeedReader;
  readonly #news: string[] = [];
  readonly #releases: string[] = [];

  constructor(parts: NodeParts) {
    const { id, session, save } = parts;
    const { link } = session;
    let released: Promise<unknown> = Promise.resolve();
    this.id = id;
    this.feed = new FeedReader(parts);
    this.leases = {
      node: session.id,
      get isSure() {
        return session.isSure;
      },
      survey: () => link.call('survey'),
      announce: (about) => link.call('announce', about),
      take: async (name) => {
        // Or this node would find a lease its own that it is about to give up.
        await released;
        const lease = await link.call('takeLease', name);
        await this.feed.catchUp();
        return lease;
      },
      release: (name) => {
        this.#releases.push(name);
        const saved = save();
        released = Promise.race([saved, session.lost]);
        return saved;
      },
    };
  }

  /** It goes into the feed with the next commit. */
  addNews(news: string): void {
    this.#news.push(news);
  }

  /** What a node adds to a commit. */
  takeChanges({ ledger, edits }: Batch): SharedChanges {
    const news = this.#news.splice(0);
    const all: [string, AnyChanges][] = Object.entries(ledger);
    const changed = all.filter(([, { puts, deletes }]) => puts.length + deletes.length > 0);
    const entry: Entry = { tables: Object.fromEntries(changed), edits, news };
    const isEmpty = changed.length + edits.length + news.length === 0;
    return { entry: isEmpty ? undefined : JSON.stringify(entry), releases: this.#releases.splice(0) };
  }
}
