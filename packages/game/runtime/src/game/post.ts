import type { Logger } from '@portalspace/common';
import type { Letter } from '@portalspace/plugin-api';

/** Only copies that keep answering one another reach it. */
export const DELIVERIES_PER_TICK_MAX = 20_000;

/** Carries events between the copies of a plugin, in the order in which they were sent. */
export class Post {
  readonly #deliver: (letter: Letter, ids: readonly string[]) => void;
  readonly #log: Logger;
  /** By plugin, in this tick. */
  readonly #counts = new Map<string, number>();

  constructor(deliver: (letter: Letter, ids: readonly string[]) => void, log: Logger) {
    this.#deliver = deliver;
    this.#log = log;
  }

  /** The handlers run when their world next settles. */
  send(letter: Letter, ids: readonly string[]): void {
    const { plugin } = letter;
    const before = this.#counts.get(plugin) ?? 0;
    this.#counts.set(plugin, before + ids.length);
    if (before + ids.length <= DELIVERIES_PER_TICK_MAX) this.#deliver(letter, ids);
    else if (before <= DELIVERIES_PER_TICK_MAX)
      this.#log.error(
        { plugin },
        `Plugin ${plugin} sent over ${DELIVERIES_PER_TICK_MAX} events between worlds in one tick, as copies do that ` +
          `keep answering one another. The rest were dropped, starting with ${letter.event}.`,
      );
  }

  endTick(): void {
    this.#counts.clear();
  }
}
