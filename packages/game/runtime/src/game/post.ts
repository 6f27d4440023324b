import type { Logger } from '@portalspace/common';
import type { Letter } from '@portalspace/plugin-api';
import type { GameWorld } from './types.ts';

/** Only copies that keep answering one another reach it. */
export const DELIVERIES_PER_TICK_MAX = 20_000;

/** Carries events between the copies of a plugin, in the order in which they were sent. */
export class Post {
  readonly #worlds: ReadonlyMap<string, GameWorld>;
  readonly #log: Logger;
  /** By plugin, in this tick. */
  readonly #counts = new Map<string, number>();

  constructor(worlds: ReadonlyMap<string, GameWorld>, log: Logger) {
    this.#worlds = worlds;
    this.#log = log;
  }

  /** The handlers run when their world next settles. */
  send(letter: Letter): void {
    const { plugin, from, to } = letter;
    const ids = to === undefined ? [...this.#worlds.keys()].filter((id) => id !== from) : [to];
    const before = this.#counts.get(plugin) ?? 0;
    this.#counts.set(plugin, before + ids.length);
    if (before + ids.length <= DELIVERIES_PER_TICK_MAX)
      for (const id of ids) this.#worlds.get(id)?.runtime.plugins.deliver(letter);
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
