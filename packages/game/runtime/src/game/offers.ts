import type { Offer, Offers, PluginHost } from '@portalspace/plugin-host';

/** The plugins that a game has been offered, for the worlds that are running and those that open later. */
export class GameOffers {
  readonly #hosts = new Set<PluginHost>();
  /** By source: the latest version that compiled, and the latest that has run in any world. */
  readonly #latest = new Map<string, Offer>();
  readonly #proven = new Map<string, Offer>();
  #queue: Promise<unknown> = Promise.resolve();

  /** Resolves with the failures, each once. */
  offer(offers: Offers): Promise<string[]> {
    const failures = this.#queue.then(() => this.#offer(offers));
    this.#queue = failures;
    return failures;
  }

  /** Starts the plugins in a new world. Where the latest version fails, it gets the one that the others kept running. */
  async add(host: PluginHost): Promise<void> {
    this.#hosts.add(host);
    const offers = new Map(this.#latest);
    await this.#offerTo(host, offers);
    const fallbacks = [...this.#proven].filter(([source, proven]) => {
      const offered = offers.get(source);
      return proven !== offered && offered === this.#latest.get(source) && host.problemOf(source) !== undefined;
    });
    if (fallbacks.length > 0) await host.offer(new Map(fallbacks));
  }

  remove(host: PluginHost): void {
    this.#hosts.delete(host);
  }

  async #offer(offers: Offers): Promise<string[]> {
    for (const [source, offer] of offers) {
      if (offer === undefined) for (const versions of [this.#latest, this.#proven]) versions.delete(source);
      else if (!(offer instanceof Error)) this.#latest.set(source, offer);
    }
    const work: Promise<string[]>[] = [];
    // A world that opens meanwhile starts with these.
    const running = [...this.#hosts];
    for (const host of running) {
      // Ticks go on between one world's reload and the next.
      if (work.length > 0) await new Promise((resolve) => setTimeout(resolve));
      if (this.#hosts.has(host)) work.push(this.#offerTo(host, offers));
    }
    return [...new Set((await Promise.all(work)).flat())];
  }

  async #offerTo(host: PluginHost, offers: Offers): Promise<string[]> {
    await host.offer(offers);
    for (const [source, offer] of offers)
      if (host.runsLatestOf(source) && this.#latest.get(source) === offer) this.#proven.set(source, offer);
    return [...offers.keys()].flatMap((source) => host.problemOf(source) ?? []);
  }
}
