import { setTimeout as sleep } from 'node:timers/promises';
import { ConnectError, openSession, type Session } from '@portalspace/client';
import type { Books } from './books.ts';
import { type Deed, DEEDS, type Receipt, type Request } from './deeds.ts';
import type { ClusterNode } from './node.ts';

const REQUEST_PERIOD_MS = 250;
const RETRY_MS = 200;
/** Of 20 requests, one is a journey. */
const MIX: Deed[] = [...DEEDS, ...Array.from({ length: 5 }, (): Deed[] => ['give', 'put', 'take']).flat()];

export interface Market {
  nodes: readonly ClusterNode[];
  books: Books;
  /** Hears of every connection that ends unasked. */
  onDropped(trader: Trader, node: ClusterNode, code: string): void;
}

/** A player who trades and travels without waiting for answers, and who joins again through any node. */
export class Trader {
  readonly name: string;
  journeys = 0;
  /** The process that answered last. */
  ownerPid: number | undefined;
  /** When the latest request to have been acknowledged was sent. */
  servedFromMs = 0;
  readonly #market: Market;
  readonly #random: () => number;
  /** When each request was sent, by its number less one. */
  readonly #sentMs: number[] = [];
  #token: string | undefined;
  #session: Session | undefined;
  #isOver = false;

  constructor(name: string, market: Market, random: () => number) {
    this.name = name;
    this.#market = market;
    this.#random = random;
  }

  /** Resolves after `stop`. */
  async play(): Promise<void> {
    while (!this.#isOver) {
      if (this.#session) this.#request(this.#session);
      else await this.#join();
      await sleep(this.#session ? REQUEST_PERIOD_MS : RETRY_MS);
    }
    await this.#session?.close();
  }

  stop(): void {
    this.#isOver = true;
  }

  #pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.#random() * items.length)];
  }

  async #join(): Promise<void> {
    const node = this.#pick(this.#market.nodes);
    if (node.url === undefined) return;
    try {
      const session = await openSession(node.url, this.#token ? { token: this.#token } : { name: this.name });
      this.#token = session.token;
      this.#session = session;
      session.on('chat', ({ text }) => text.startsWith('{') && this.#hear(JSON.parse(text) as Receipt));
      let here = session.world.id;
      session.on('travelled', ({ world }) => {
        // A world that changes its owner is entered anew.
        if (world !== here) this.journeys++;
        here = world;
      });
      session.on('closed', ({ code }) => {
        this.#session = undefined;
        this.#market.onDropped(this, node, code);
      });
    } catch (error) {
      if (!(error instanceof ConnectError)) throw error;
    }
  }

  #request(session: Session): void {
    const { books } = this.#market;
    const request: Request = {
      number: this.#sentMs.push(performance.now()),
      acknowledged: books.acknowledgedOf(this.name),
      deed: this.#pick(MIX),
      pick: Math.floor(this.#random() * 1000),
    };
    if (request.deed === 'count') books.noteCountAsked();
    session.say(`/do ${JSON.stringify(request)}`);
  }

  #hear(receipt: Receipt): void {
    this.#market.books.enter(this.name, receipt);
    this.ownerPid = receipt.pid;
    this.servedFromMs = Math.max(this.servedFromMs, this.#sentMs[receipt.number - 1]);
  }
}
