import { setTimeout as delay } from 'node:timers/promises';
import type { Failure, Visit } from '@portalspace/accounts';
import type { ClientLink, GreetedLink, Seated } from '@portalspace/edge';
import type { ClientMessage } from '@portalspace/protocol';
import type { NodeId } from '../types.ts';
import { ELSEWHERE, type Ticket } from './seats.ts';

export interface Whereabouts {
  world: string;
  node: NodeId;
}

/** Why a seat has ended, or never began, while the socket is open. Without a failure, it was a seat and has moved. */
export type Unseat = (failure?: Failure) => void;

export interface PassageParts {
  /** Nothing while the world has no owner. A failure is final. */
  locate(key: string | undefined, world: string | undefined): Promise<Whereabouts | Failure | undefined>;
  seat(node: NodeId, ticket: Ticket, link: ClientLink, unseat: Unseat): Promise<Seated | undefined>;
  /** `cut_off` is from the database or the broker. */
  state(): 'well' | 'cut_off' | 'leaving';
}

type WorldMessage = Parameters<Seated['receive']>[0];

const RETRY_MS = { first: 20, longest: 200 };
/** Far longer than a takeover. A client that is then told `timed_out` tries again, and a proxy may pick another node. */
const SEAT_WAIT_MS = 30_000;
/** As many as a client keeps while its own link is down. */
const LINES_MAX = 20;

/** One socket's stay on a gateway. It seats the client wherever its world is, again and again, and the socket stays open. */
export class Passage {
  readonly connection: Seated;
  readonly #parts: PassageParts;
  readonly #visit: Visit;
  readonly #link: GreetedLink;
  readonly #loads: boolean | undefined;
  /** A spectator's. */
  #world: string | undefined;
  #seat: Seated | undefined;
  /** What was typed since the last seat. An owner may yet say `elsewhere`, so they are kept after they have been sent. */
  #lines: WorldMessage[] = [];
  #search = { sinceMs: performance.now(), tries: 0 };
  #ending: 'left' | 'dropped' | undefined;

  constructor(parts: PassageParts, hello: ClientMessage<'hello'>, visit: Visit, link: GreetedLink) {
    this.#parts = parts;
    this.#visit = visit;
    this.#link = link;
    this.#loads = hello.loads;
    this.#world = hello.world;
    this.connection = {
      post: (message) => this.#seat?.post(message),
      receive: (message) => this.#receive(message),
      end: (how) => {
        // Those whom a draining node sends away are about to come back through another.
        this.#ending = parts.state() === 'leaving' ? 'dropped' : how;
        this.#seat?.end(this.#ending);
        this.#seat = undefined;
      },
    };
    void this.#findSeat();
  }

  #receive(message: WorldMessage): void {
    const isLine = message.type === 'command' || message.type === 'speak';
    if (isLine && this.#lines.length < LINES_MAX) this.#lines.push(message);
    if (this.#seat) this.#seat.receive(message);
    else if (message.type === 'ping' && this.#link.isWelcomed && this.#parts.state() === 'well')
      this.#link.send([{ type: 'pong', nonce: message.nonce }]);
  }

  #refuse({ code, message }: Pick<Failure, 'code' | 'message'>): void {
    const isStranger = !this.#link.isWelcomed;
    this.#link.close(code, message);
    if (isStranger) this.#visit.abandon();
  }

  async #findSeat(): Promise<void> {
    for (;;) {
      const { sinceMs, tries } = this.#search;
      if (this.#search.tries++ > 0) await delay(Math.min(RETRY_MS.longest, RETRY_MS.first * tries));
      if (this.#ending) return;
      if (performance.now() - sinceMs > SEAT_WAIT_MS)
        return this.#refuse({ code: 'timed_out', message: 'Your world cannot be reached just now. Try again soon.' });
      const found = await this.#parts.locate(this.#visit.identity?.key, this.#world);
      if (!found || this.#ending) continue;
      if ('node' in found) return this.#takeSeat(found);
      if (!this.#link.isWelcomed) return this.#refuse(found);
      // The instance that a spectator was watching has gone with its node.
      this.#world = undefined;
    }
  }

  async #takeSeat({ node, world }: Whereabouts): Promise<void> {
    const { identity, token } = this.#visit;
    const ticket = { key: identity?.key, world, token: this.#link.isWelcomed ? undefined : token, loads: this.#loads };
    let isOver = false;
    const seat = await this.#parts.seat(node, ticket, this.#link, (failure) => {
      if (isOver) return;
      isOver = true;
      this.#seat = undefined;
      if (failure && failure.code !== ELSEWHERE.code) return this.#refuse(failure);
      if (!failure) [this.#lines, this.#search] = [[], { sinceMs: performance.now(), tries: 0 }];
      void this.#findSeat();
    });
    if (isOver || !seat) return;
    if (this.#ending) return seat.end(this.#ending);
    this.#seat = seat;
    for (const line of this.#lines) seat.receive(line);
  }
}
