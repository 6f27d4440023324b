// The main thread's side of a store in PostgreSQL.
import { randomBytes } from 'node:crypto';
import { relative, sep } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { type Logger, Refusal } from '@portalspace/common';
import { LEASE_MS } from '../cluster-types.ts';
import { FencedOut, type Unavailable } from '../errors.ts';
import { WorkerLink } from '../worker-link.ts';
import { describeDatabase, isDatabaseUrl } from './address.ts';
import type { Cache } from './file-cache.ts';
import type { Member } from './membership.ts';
import { Pulse } from './pulse.ts';

export interface SessionOptions extends Omit<Member, 'id'> {
  url: string;
  worker: URL;
  log: Logger;
  /** Whether it waits for the database for as long as it takes. */
  isPatient?: boolean;
}

const WATCH_PERIOD_MS = 100;
/** For what a node has sent to arrive before another can take over, and for clocks that run at different speeds. */
const SURE_MARGIN_MS = 200;
/** Shorter silences are no news. */
const SILENCE_TOLD_MS = 5000;
const REMINDER_MS = 30_000;
/** Long enough for a restart. */
const COMMAND_PATIENCE_MS = 5000;
const FILES_PERIOD_MS = 1000;
/** After that, the lease lapses by itself. */
const LEAVE_WAIT_MS = 1000;

export class Session {
  readonly id = randomBytes(8).toString('hex');
  /** The database, as it may be shown. */
  readonly name: string;
  readonly link: WorkerLink;
  readonly pulse = new Pulse();
  /** Resolves with the reason once another has taken this one's place. */
  readonly lost: Promise<string>;
  readonly #isPatient: boolean;
  readonly #log: Logger;
  readonly #closing = new AbortController();
  #toldMs = -Infinity;

  constructor({ url, worker, log, kind, about, isPatient = false }: SessionOptions) {
    if (!isDatabaseUrl(url)) throw new Refusal('--database must be a URL such as postgres://user:password@host/name.');
    this.name = describeDatabase(url);
    this.#isPatient = isPatient;
    this.#log = log;
    this.pulse.noteMainThread();
    this.link = new WorkerLink(
      worker,
      { url, self: { id: this.id, kind, about }, pulse: this.pulse.cells },
      {
        onEnd: (reason) => log.warn({ database: this.name }, `The store is being opened again: ${reason}`),
        onUnavailable: (error, waitedMs) => this.#report(error, waitedMs),
      },
    );
    this.lost = new Promise((resolve) => this.#watch(resolve));
  }

  /** Whether, by this machine's clock, nobody can have taken over. */
  get isSure(): boolean {
    return this.pulse.standing === 'member' && this.pulse.unrenewedMs < LEASE_MS - SURE_MARGIN_MS;
  }

  get isLost(): boolean {
    return this.pulse.standing === 'lost';
  }

  get problem(): string | undefined {
    if (this.isLost) return 'another server has taken over the database';
    return this.isSilentFor(SILENCE_TOLD_MS) ? 'the database is not answering' : undefined;
  }

  /** Aborted once the store is closed. */
  get signal(): AbortSignal {
    return this.#closing.signal;
  }

  isSilentFor(ms: number): boolean {
    return this.pulse.standing === 'member' && this.pulse.unrenewedMs > ms;
  }

  async syncFiles(cache: Cache): Promise<void> {
    this.#tellOf(await this.link.insist('syncFiles', cache));
  }

  removeFile(cache: Cache, file: string): Promise<void> {
    return this.link.insist('removeFile', cache, relative(cache.folder, file).replaceAll(sep, '/'));
  }

  /** Until the store is closed. */
  async followFiles(cache: Cache): Promise<void> {
    for (let told = ''; await delay(FILES_PERIOD_MS, true, { signal: this.signal }).catch(() => false);) {
      try {
        await this.syncFiles(cache);
        told = '';
      } catch (error) {
        const { message } = error as Error;
        if (message !== told && !this.signal.aborted)
          this.#log.warn(
            { folder: cache.folder },
            `The data folder cannot be kept in step with the database: ${message}`,
          );
        told = message;
      }
    }
  }

  async close(): Promise<void> {
    const isMember = this.pulse.standing === 'member';
    this.#closing.abort();
    if (isMember)
      await Promise.race([this.link.call('leave').catch(() => {}), delay(LEAVE_WAIT_MS, undefined, { ref: false })]);
    await this.link.stop();
  }

  #tellOf(aside: string | undefined): void {
    if (aside)
      this.#log.warn({}, `Files in the data folder differed from the database's, and have been moved to ${aside}`);
  }

  #report({ message }: Unavailable, waitedMs: number): void {
    const text = `The database ${this.name} cannot be reached: ${message}.`;
    if (!this.#isPatient && waitedMs > COMMAND_PATIENCE_MS)
      throw new Refusal(`${text} Check that it is running, and --database.`);
    if (performance.now() - this.#toldMs < REMINDER_MS) return;
    this.#toldMs = performance.now();
    this.#log.warn({}, `${text} Trying again.`);
  }

  #watch(onLost: (reason: string) => void): void {
    let wasSilent = false;
    const timer = setInterval(() => {
      this.pulse.noteMainThread();
      if (this.isLost) return onLost(new FencedOut().message);
      if (wasSilent === this.isSilentFor(SILENCE_TOLD_MS)) return;
      wasSilent = !wasSilent;
      if (wasSilent) this.#log.warn({}, `The database ${this.name} is not answering. Trying again.`);
      else this.#log.info({}, `The database ${this.name} answers again`);
    }, WATCH_PERIOD_MS).unref();
    this.signal.addEventListener('abort', () => clearInterval(timer));
  }
}
