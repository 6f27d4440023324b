import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from '@portalspace/common';
import { FencedOut } from './errors.ts';

export interface StoreHealth {
  /** Why nothing is being saved. Absent while all is well. */
  problem: string | undefined;
  /** How long the oldest change that is not yet on the disk has been waiting. */
  lagSeconds: number;
  /** Writes that have failed since the start. */
  failures: number;
}

/** Where the changes go, for messages. */
export interface Destination {
  name: string;
  medium: 'disk' | 'database';
  advice: string;
}

/** Resolves with a description of each row that the store can never hold, and has left out. */
type Write = () => Promise<string[]>;

const RETRY_MS = 500;
/** A disk that takes this long without an error counts as failing too. */
const STALL_SECONDS = 10;
const REMINDER_MS = 60_000;
const REFUSALS_TOLD_MAX = 10;

/** Writes one batch at a time, and tries again until it has gone through. */
export class Writer {
  /** Takes the changes that are waiting, and returns a function that writes them. */
  readonly #gather: () => Write;
  readonly #destination: Destination;
  readonly #log: Logger;
  /** When each batch was asked for: the one being written, and at most one behind it. */
  readonly #askedMs: number[] = [];
  #latest = Promise.resolve();
  #latestIsGathered = true;
  #error: string | undefined;
  #failures = 0;
  #leftOut: string | undefined;
  #isStopped = false;

  constructor(gather: () => Write, destination: Destination, log: Logger) {
    this.#gather = gather;
    this.#destination = destination;
    this.#log = log;
  }

  get health(): StoreHealth {
    const lagSeconds = this.#askedMs.length > 0 ? (performance.now() - this.#askedMs[0]) / 1000 : 0;
    const stall = lagSeconds > STALL_SECONDS ? `the ${this.#destination.medium} is not answering` : undefined;
    return { problem: this.#error ?? stall, lagSeconds, failures: this.#failures };
  }

  /** Describes the first row that the store could not hold, if there has been one. */
  get leftOut(): string | undefined {
    return this.#leftOut;
  }

  get isIdle(): boolean {
    return this.#askedMs.length === 0;
  }

  /** Resolves once all that has been asked for so far is on the disk. It never rejects. */
  get written(): Promise<void> {
    return this.#latest;
  }

  /** There is something new to write. */
  ask(): void {
    if (!this.#latestIsGathered) return;
    this.#latestIsGathered = false;
    this.#askedMs.push(performance.now());
    this.#latest = this.#latest.then(async () => {
      this.#latestIsGathered = true;
      await this.#insist(this.#gather());
      this.#askedMs.shift();
    });
  }

  /** What has not been written by now is tried no more. */
  stop(): void {
    this.#isStopped = true;
  }

  async #insist(write: Write): Promise<void> {
    const { name, medium, advice } = this.#destination;
    const where = { [medium === 'disk' ? 'file' : 'database']: name };
    for (let toldMs = -Infinity; ; await delay(RETRY_MS, undefined, { ref: false })) {
      try {
        const refused = await write();
        this.#failures += refused.length;
        this.#leftOut ??= refused[0];
        for (const row of refused.slice(0, REFUSALS_TOLD_MAX))
          this.#log.error(where, `The store cannot hold ${row}, so that was not saved. The other changes were.`);
        break;
      } catch (error) {
        this.#failures++;
        this.#error = (error as Error).message;
        // Neither this batch nor a later one is ever acknowledged.
        if (error instanceof FencedOut || this.#isStopped) await new Promise(() => {});
      }
      if (performance.now() - toldMs < REMINDER_MS) continue;
      toldMs = performance.now();
      this.#log.error(where, `Saving has failed: ${this.#error}. Changes are kept in memory and retried. ${advice}`);
    }
    if (this.#error !== undefined) this.#log.info(where, 'Saving works again, and nothing was lost');
    this.#error = undefined;
  }
}
