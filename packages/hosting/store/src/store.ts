import { existsSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { type Logger, Refusal } from '@portalspace/common';
import type { EditStorage } from '@portalspace/edits';
import type { GameStorage, WorldStorage } from '@portalspace/runtime';
import type { ClusterStore } from './cluster-types.ts';
import { inspectFile, inUse, lockFolder, prepareFolder, refuseNewer, STORE_FILE } from './folder.ts';
import { FORMAT_VERSION, PRIVATE_FILE_MODE } from './format.ts';
import { nameImports } from './migrate-imports.ts';
import { type Ledger, LEDGER_TABLES } from './rows.ts';
import { SavedWorlds } from './saved-worlds.ts';
import type { EditRow } from './sql/edit-rows.ts';
import type { LedgerChanges, LedgerRows } from './sql/ledger-rows.ts';
import { Table } from './table.ts';
import { WorkerLink } from './worker-link.ts';
import type { Batch } from './worker.ts';
import { type StoreHealth, Writer } from './writer.ts';

export interface StoreOptions {
  folder: string;
  /** The bundle of `worker.ts`. */
  worker: URL;
  log: Logger;
  /** For a command: open the store even if a server has the folder. It may then write nothing but `orders` and `dats`. */
  besideServer?: boolean;
  /** The URL of a PostgreSQL database, in place of the folder's SQLite file. */
  database?: string;
  /** With `database`: share it with other nodes, which see `about`. The store then has a `cluster`. */
  node?: { about: string };
}

export type Tables = { readonly [Name in keyof Ledger]: Table<Ledger[Name]> };

interface Opened {
  file: string;
  link: WorkerLink;
  rows: LedgerRows;
  unlock: (() => void) | undefined;
}

/** Long enough for a command that has the folder to finish. */
const LOCK_WAIT_MS = 1500;
const CLOSE_WAIT_MS = 1500;

/** What a server keeps, in one SQLite file. Whatever changes in one turn of the event loop is written together. */
export class Store {
  readonly tables: Tables;
  readonly savedWorlds: SavedWorlds;
  /** For a node of a cluster. */
  readonly cluster: ClusterStore | undefined;
  /** Resolves, with the reason, once another server has taken over. Nothing is saved or acknowledged from then on. */
  readonly lost = new Promise<string>(() => {});
  readonly #opened: Omit<Opened, 'rows'>;
  readonly #writer: Writer;
  readonly #log: Logger;
  readonly #worlds: Batch['worlds'] = [];
  /** By world and name, so that a row that changes again adds nothing to a backlog. */
  readonly #edits = new Map<string, EditRow>();

  constructor({ rows, ...opened }: Opened, log: Logger) {
    this.#opened = opened;
    this.#log = log;
    this.#writer = new Writer(() => this.#gather(), opened.file, log);
    const tables = LEDGER_TABLES.map((name) => [
      name,
      new Table<Ledger[keyof Ledger]>(rows[name], () => this.#writer.ask()),
    ]);
    this.tables = Object.fromEntries(tables) as Tables;
    const listServed = (): string[] => this.tables.dats.all().map(({ world }) => world);
    this.savedWorlds = new SavedWorlds(dirname(opened.file), opened.link, listServed);
  }

  /** Whether this process has the data folder to itself. */
  get isOwner(): boolean {
    return this.#opened.unlock !== undefined;
  }

  get health(): StoreHealth {
    return this.#writer.health;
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

  /** With PostgreSQL: saves the folder's new uploads, imports and island there, and fetches those of others. */
  async syncFiles(): Promise<void> {}

  /** Brings `tables.orders` up to date with the disk, to which other processes write too. */
  async readOrders(): Promise<void> {
    this.tables.orders.reload(await this.#opened.link.call('loadOrders'));
  }

  /** The storage for one runtime. */
  async openWorld(id: string): Promise<WorldStorage> {
    const { link } = this.#opened;
    const loaded = [await link.call('loadWorld', id)];
    return {
      // Handed over rather than kept, since the runtime holds its own copy from then on.
      load: () => loaded.pop()!,
      fetchPlayer: (playerId) => link.call('loadValues', id, playerId),
      readPlayer: (playerId) => link.readValuesNow(id, playerId),
      commit: (changes) => {
        this.#worlds.push({ id, changes });
        this.#writer.ask();
        return this.saved();
      },
    };
  }

  /** The storage for a game of these worlds. One that had players of its own until now gives them to the game. */
  async openGame(ids: readonly string[]): Promise<GameStorage> {
    const { home, clashes } = await this.#opened.link.call('formGame', ids);
    for (const { world, count, aside } of clashes)
      this.#log.warn(
        { world },
        `The players of ${world} and ${home} are now one game's. The game has the game-wide values of ${home}, and its ` +
          `value where a player had one in both. The ${count} from ${world} are kept under ${aside}, for "portalspace saves export".`,
      );
    const worlds = new Map<string, WorldStorage>();
    for (const id of new Set([home, ...ids])) worlds.set(id, await this.openWorld(id));
    return { home, worlds, nameOf: (key) => this.tables.accounts.get(key)?.name };
  }

  /** Where builders' edits to one world are kept. */
  async openEdits(world: string): Promise<EditStorage> {
    return {
      rows: await this.#opened.link.call('loadEdits', world),
      put: (name, json) => {
        this.#edits.set(`${world} ${name}`, { world, name, json });
        this.#writer.ask();
      },
    };
  }

  /** Rejects with a `Refusal` if the last changes could not be written. */
  async close(): Promise<void> {
    const { file, link, unlock } = this.#opened;
    const deadlineMs = performance.now() + CLOSE_WAIT_MS;
    while (!this.#writer.isIdle && performance.now() < deadlineMs)
      await this.savedWithin(deadlineMs - performance.now());
    const { isIdle, health } = this.#writer;
    // Leaves everything in the one file. If that fails, the log beside it still has it all.
    if (isIdle && unlock) await link.call('checkpoint').catch(() => {});
    await link.stop();
    unlock?.();
    if (isIdle) return;
    throw new Refusal(
      `The changes of the last ${Math.ceil(health.lagSeconds)} s could not be saved to ${file}: ` +
        `${health.problem ?? 'the disk is too slow'}. Check the disk's free space and the file's permissions.`,
    );
  }

  #gather(): () => Promise<void> {
    const ledger = Object.fromEntries(LEDGER_TABLES.map((name) => [name, this.tables[name].takeChanges()]));
    const batch = { ledger: ledger as LedgerChanges, worlds: this.#worlds.splice(0), edits: [...this.#edits.values()] };
    this.#edits.clear();
    return () => this.#opened.link.call('write', batch);
  }
}

async function load(file: string, link: WorkerLink, isOwner: boolean): Promise<LedgerRows> {
  const format = await link.call('format');
  refuseNewer(file, format);
  if (format < FORMAT_VERSION && !isOwner)
    throw new Refusal(`${file} is in use by a server that is older, or still starting. Restart it, and try again.`);
  await link.call('prepare');
  if (isOwner) await link.call('migrate');
  return link.call('loadLedger');
}

/** Takes the data folder, and brings its store to this version's format. Whatever stands in the way is a `Refusal`. */
export async function openStore({ folder: given, worker, log, besideServer = false }: StoreOptions): Promise<Store> {
  const folder = resolve(given);
  const file = join(folder, STORE_FILE);
  prepareFolder(folder);
  const kind = inspectFile(file);
  if (kind === 'backup') throw new Refusal(`${file} is a backup. Move it away, and give it to "portalspace restore".`);
  const unlock = lockFolder(folder, besideServer ? 0 : LOCK_WAIT_MS);
  if (!unlock && !besideServer) throw inUse(folder, 'Stop that one, or give this one its own folder with --data.');

  let link: WorkerLink | undefined;
  try {
    if (kind === 'other') throw new Error('it is damaged, or is not a Portalspace store');
    if (!existsSync(file)) writeFileSync(file, '', { mode: PRIVATE_FILE_MODE, flag: 'a' });
    link = new WorkerLink(worker, file, (reason) => log.warn({ file }, `The store is being opened again: ${reason}`));
    const store = new Store({ file, link, unlock, rows: await load(file, link, unlock !== undefined) }, log);
    if (store.isOwner) await nameImports(folder, store.tables.dats);
    return store;
  } catch (error) {
    await link?.stop();
    unlock?.();
    if (error instanceof Refusal) throw error;
    throw new Refusal(
      `${file} cannot be opened: ${(error as Error).message}. ` +
        'Check the disk, or bring back a backup with "portalspace restore FILE".',
    );
  }
}
