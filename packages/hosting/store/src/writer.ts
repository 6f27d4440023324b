import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from '@portalspace/common';

export interface StoreHealth {
  /** Why nothing is being saved. Absent while all is well. */
  problem: string | undefined;
  /** How long the oldest change that is not yet on the disk has been waiting. */
  lagSeconds: number;
  /** Writes that have failed since the start. */
  failures: number;
}

const RETRY_MS = 500;
/** A disk that takes this long without an error counts as failing too. */
const STALL_SECONDS = 10;
const REMINDER_MS = 60_000;

/** Writes one batch at a time, and tries again until it has gone through. */
export class Writer {
  /** Takes the changes that are waiting, and returns a function that writes them. */
  readonly #gather: () => () => Promise<void>;
  readonly #file: string;
  readonly #log: Logger;
  /** When each batch was asked for: the one being written, and at most one behind it. */
  readonly #askedMs: number[] = [];
  #latest = Promise.resolve();
  #latestIsGathered = true;
  #error: string | undefined;
  #failures = 0;

  constructor(gather: () => () => Promise<void>, file: string, log: Logger) {
    this.#gather = gather;
    this.#file = file;
    this.#log = log;
  }

  get health(): StoreHealth {
    const lagSeconds = this.#askedMs.length > 0 ? (performance.now() - this.#askedMs[0]) / 1000 : 0;
    const stall = lagSeconds > STALL_SECONDS ? 'the disk is not answering' : undefined;
    return { problem: this.#error ?? stall, lagSeconds, failures: this.#failures };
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

  async #insist(write: () => Promise<void>): Promise<void> {
    for (let toldMs = -Infinity; ; await delay(RETRY_MS, undefined, { ref: false })) {
      try {
        await write();
        break;
      } catch (error) {
        this.#failures++;
        this.#error = (error as Error).message;
      }
      if (performance.now() - toldMs < REMINDER_MS) continue;
      toldMs = performance.now();
      this.#log.error(
        { file: this.#file },
        `Saving has failed: ${this.#error}. Changes are kept in memory and retried. Check the disk's free space and the file's permissions.`,
      );
    }
    if (this.#error !== undefined) this.#log.info({ file: this.#file }, 'Saving works again, and nothing was lost');
    this.#error = undefined;
  }
}
