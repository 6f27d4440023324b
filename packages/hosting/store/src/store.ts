import { rm } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { type Logger, Refusal } from '@portalspace/common';
import type { EditStorage } from '@portalspace/edits';
import type { GameStorage, SavedValue, WorldStorage } from '@portalspace/runtime';
import type { SharedStorage } from '@portalspace/runtime/span';
import { NodeStore } from './cluster-store.ts';
import { type ClusterStore, LEASE_MS } from './cluster-types.ts';
import { FencedOut } from './errors.ts';
import type { Opened } from './opened.ts';
import { type Ledger, LEDGER_TABLES } from './rows.ts';
import { SavedWorlds } from './saved-worlds.ts';
import type { Batch } from './sql/commit.ts';
import type { EditRow } from './sql/edit-rows.ts';
import type { LedgerChanges } from './sql/ledger-rows.ts';
import { Table, type Tables } from './table.ts';
import { type StoreHealth, Writer } from './writer.ts';

const CLOSE_WAIT_MS = 1500;

/** What a server keeps, in SQLite or PostgreSQL. Whatever changes in one turn of the event loop is written together. */
export class Store {
  readonly tables: Tables;
  readonly savedWorlds: SavedWorlds;
  /** Resolves, with the reason, once another server has taken over. Nothing is saved or acknowledged from then on. */
  readonly lost: Promise<string>;
  readonly #opened: Omit<Opened, 'rows'>;
  readonly #node: NodeStore | undefined;
  readonly #writer: Writer;
  readonly #log: Logger;
  readonly #worlds: Batch['worlds'] = [];
  /** By world and name, so that a row that changes again adds nothing to a backlog. */
  readonly #edits = new Map<string, EditRow>();
  #commits = 0;

  constructor({ rows, ...opened }: Opened, log: Logger) {
    const { name, advice, link, folder, postgres } = opened;
    this.#opened = opened;
    this.#log = log;
    this.#writer = new Writer(() => this.#gather(), { name, advice, medium: link.medium }, log);
    const tables = LEDGER_TABLES.map((table) => [
      table,
      new Table<Ledger[keyof Ledger]>(rows[table], () => this.#writer.ask()),
    ]);
    this.tables = Object.fromEntries(tables) as Tables;
    const listServed = (): string[] => this.tables.dats.all().map(({ world }) => world);
    this.savedWorlds = new SavedWorlds(folder, link, listServed, this);
    this.lost = postgres?.session.lost ?? new Promise(() => {});
    if (postgres?.position === undefined) return;
    const { session, cache, position } = postgres;
    const save = (): Promise<void> => this.#save();
    this.#node = new NodeStore({ position, id: cache.store, session, tables: this.tables, save, log });
  }

  /** The SQLite file's path, or the database's URL without its password. */
  get name(): string {
    return this.#opened.name;
  }

  /** Whether this process has the store to itself, or shares it as a node of a cluster. */
  get isOwner(): boolean {
    return this.#opened.isOwner;
  }

  /** Whether `lost` has come about. */
  get isLost(): boolean {
    return this.#opened.postgres?.session.isLost ?? false;
  }

  /** For a node of a cluster. */
  get cluster(): ClusterStore | undefined {
    return this.#node;
  }

  get health(): StoreHealth {
    const { health } = this.#writer;
    return { ...health, problem: this.#opened.postgres?.session.problem ?? health.problem };
  }

  /** Describes the first row that was left out of a commit, since the store can never hold it. */
  get leftOut(): string | undefined {
    return this.#writer.leftOut;
  }

  /** Resolves once every change so far would survive a crash. */
  saved(): Promise<void> {
    return this.#writer.written;
  }

  /** The same, but it gives up after a while. Resolves with whether they are saved. */
  async savedWithin(waitMs: number): Promise<boolean> {
    const timer = new AbortController();
    const timeout = delay(waitMs, false, { signal: timer.signal }).catch(() => false);
    const saved = await Promise.race([this.saved().then(() => true), timeout]);
    timer.abort();
    return saved;
  }

  /** With PostgreSQL: saves the folder's new uploads, imports and island there, and fetches those that it lacks. */
  async syncFiles(): Promise<void> {
    const { postgres } = this.#opened;
    await postgres?.session.syncFiles(postgres.cache);
  }

  /** The same, and again every second until the store is closed. Call it once the island has been generated. */
  async followFiles(): Promise<void> {
    const { postgres } = this.#opened;
    await this.syncFiles();
    void postgres?.session.followFiles(postgres.cache);
  }

  /** Removes an upload or an import, given its path. With PostgreSQL, one that is only deleted from the folder comes back. */
  removeFile(file: string): Promise<void> {
    const { postgres } = this.#opened;
    return postgres ? postgres.session.removeFile(postgres.cache, file) : rm(file, { force: true });
  }

  /** Brings `tables.orders` up to date with the disk, to which other processes write too. */
  async readOrders(): Promise<void> {
    this.tables.orders.reload(await this.#opened.link.call('loadOrders'));
  }

  /** The storage for one runtime. */
  async openWorld(id: string): Promise<WorldStorage> {
    const { link } = this.#opened;
    const loaded = [await link.insist('loadWorld', id)];
    return {
      // Handed over rather than kept, since the runtime holds its own copy from then on.
      load: () => loaded.pop()!,
      fetchPlayer: (playerId) => link.insist('loadValues', id, playerId),
      readPlayer: (playerId) => this.#readNow(id, playerId),
      commit: (changes) => {
        this.#worlds.push({ id, changes });
        return this.#save();
      },
    };
  }

  /** The storage for a game of these worlds. One that had players of its own until now gives them to the game. */
  async openGame(ids: readonly string[]): Promise<GameStorage> {
    const home = await this.#formGame(ids);
    const worlds = new Map<string, WorldStorage>();
    for (const id of new Set([home, ...ids])) worlds.set(id, await this.openWorld(id));
    return { home, worlds, nameOf: (key) => this.tables.accounts.get(key)?.name };
  }

  /** The same for a node of a cluster, which loads each world when it takes it up. */
  async openSharedGame(ids: readonly string[]): Promise<SharedStorage> {
    const [{ link }, node, home] = [this.#opened, this.#node!, await this.#formGame(ids)];
    return {
      home,
      nameOf: (key) => this.tables.accounts.get(key)?.name,
      load: (world) => link.insist('loadWorld', world),
      fetchPlayer: (playerId) => link.insist('loadValues', home, playerId),
      readPlayer: (playerId) => this.#readNow(home, playerId),
      commit: ({ worlds, news }) => {
        for (const [id, changes] of worlds) this.#worlds.push({ id, changes });
        if (news !== undefined) node.addNews(news);
        return this.#save().then(() => true);
      },
      follow: (listener) => node.feed.onChange(({ news }) => news.forEach((item) => listener(item))),
      catchUp: () => node.feed.insist(),
      isGone: (id) =>
        link.insist('hasNode', id).then(
          (has) => !has,
          () => false,
        ),
    };
  }

  /** Where builders' edits to one world are kept. */
  async openEdits(world: string): Promise<EditStorage> {
    return {
      rows: await this.#opened.link.insist('loadEdits', world),
      put: (name, json) => {
        this.#edits.set(`${world} ${name}`, { world, name, json });
        this.#writer.ask();
      },
    };
  }

  /** Rejects with a `Refusal` if the last changes could not be written, unless this is a node that has been told `lost`. */
  async close(): Promise<void> {
    const { name, advice, link } = this.#opened;
    const deadlineMs = performance.now() + CLOSE_WAIT_MS;
    while (!this.#writer.isIdle && !this.isLost && performance.now() < deadlineMs)
      await this.savedWithin(deadlineMs - performance.now());
    const [{ isIdle }, { health, isLost }] = [this.#writer, this];
    this.#writer.stop();
    await this.#opened.close(isIdle);
    if (isIdle || (isLost && this.#node)) return;
    throw new Refusal(
      `The changes of the last ${Math.ceil(health.lagSeconds)} s could not be saved to ${name}: ` +
        `${health.problem ?? `the ${link.medium} is too slow`}.${isLost ? '' : ` ${advice}`}`,
    );
  }

  #save(): Promise<void> {
    this.#writer.ask();
    return this.saved();
  }

  #readNow(world: string, playerId: number): SavedValue[] {
    const { link, postgres } = this.#opened;
    // The renewals tell a database that is away from one that is only busy. The longer the wait, the less silence it takes.
    return link.readValuesNow(
      world,
      playerId,
      (waitedMs) => postgres?.session.isSilentFor(Math.max(LEASE_MS / 2, LEASE_MS - 2 * waitedMs)) ?? false,
    );
  }

  async #formGame(ids: readonly string[]): Promise<string> {
    const { home, clashes } = await this.#opened.link.insist(this.#node ? 'formSharedGame' : 'formGame', ids);
    for (const { world, count, aside } of clashes)
      this.#log.warn(
        { world },
        `The players of ${world} and ${home} are now one game's. The game has the game-wide values of ${home}, and its ` +
          `value where a player had one in both. The ${count} from ${world} are kept under ${aside}, for "portalspace saves export".`,
      );
    return home;
  }

  #gather(): () => Promise<string[]> {
    const ledger = Object.fromEntries(LEDGER_TABLES.map((name) => [name, this.tables[name].takeChanges()]));
    const [worlds, edits] = [this.#worlds.splice(0), [...this.#edits.values()]];
    const batch: Batch = { number: ++this.#commits, ledger: ledger as LedgerChanges, worlds, edits };
    this.#edits.clear();
    batch.shared = this.#node?.takeChanges(batch);
    return async () => {
      if (this.isLost) throw new FencedOut();
      const refused = await this.#opened.link.call('write', batch);
      if (batch.shared?.entry !== undefined) this.#node!.feed.tellOfAppend();
      return refused;
    };
  }
}
