import type { Logger } from '@portalspace/common';
import type { Stop } from './types.ts';

/** One listener's fault is logged, and keeps the news from no other. */
export class Listeners<Args extends unknown[]> {
  readonly #listeners = new Set<(...args: Args) => void>();
  readonly #log: Logger;

  constructor(log: Logger) {
    this.#log = log;
  }

  add(listener: (...args: Args) => void): Stop {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  call(...args: Args): void {
    for (const listener of this.#listeners) {
      try {
        listener(...args);
      } catch (error) {
        this.#log.error({ err: error }, 'News from the cluster could not be handled');
      }
    }
  }
}
