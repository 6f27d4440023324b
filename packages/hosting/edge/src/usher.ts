import { type Decision, fail } from '@portalspace/accounts';
import type { Logger } from '@portalspace/common';
import type { ServerMessage } from '@portalspace/protocol';
import type { Connection, Game, GameWorld, Identity } from '@portalspace/runtime';
import type { ClientLink } from './client-socket.ts';
import { type Arrival, arrivalOf, type Seat, welcome } from './crossing.ts';

export interface UsherParts {
  /** A node of a cluster may also say that the player belongs on another. */
  join: (...args: Parameters<Game['join']>) => Promise<Awaited<ReturnType<Game['join']>> | Elsewhere>;
  /** A world as it is now, for a client that arrives there. */
  describeWorld(world: GameWorld): ServerMessage<'welcome'>['world'];
  log: Logger;
}

interface Elsewhere {
  ok: false;
  code: 'elsewhere';
}

export interface Entrance {
  /** For the welcome. Without one, the client has been welcomed before, and is told only of the world. */
  token: string | undefined;
  /** As its hello said. */
  loads: boolean | undefined;
}

const JOIN_FAILURES = {
  world_full: 'The world is full. Try again later.',
  no_ground: 'There is nowhere to stand at the spawn point. Tell the host.',
  elsewhere: 'Your world is on another node.',
};

/** Gives a client that has been let in its seat in one of this process's worlds. */
export class Usher {
  readonly #parts: UsherParts;
  /** By account. A second try waits for the first, which would otherwise take the avatar from it. */
  readonly #seatings = new Map<string, Promise<unknown>>();

  constructor(parts: UsherParts) {
    this.#parts = parts;
  }

  /** It never rejects. */
  async seatPlayer(identity: Identity, link: ClientLink, entrance: Entrance): Promise<Decision<{ value: Seat }>> {
    const seating = Promise.resolve(this.#seatings.get(identity.key)).then(() => this.#join(identity, link));
    this.#seatings.set(identity.key, seating);
    const joined = await seating;
    if (this.#seatings.get(identity.key) === seating) this.#seatings.delete(identity.key);
    if (!joined.ok) return joined;
    if (entrance.loads) joined.value.awaitReadiness();
    this.#introduce(joined.value, link, entrance);
    return joined;
  }

  seatSpectator(world: GameWorld, link: ClientLink, entrance: Entrance): Connection {
    const seat = { ...world.runtime.spectate(link, world.spawn), world };
    this.#introduce(seat, link, entrance);
    return seat;
  }

  async #join(identity: Identity, link: ClientLink): Promise<Decision<{ value: Seat }>> {
    try {
      const joined = await this.#parts.join(identity, link, { onTravel: (seat) => link.cross(this.#arrivalOf(seat)) });
      if (joined.ok || joined.code === 'refused') return joined;
      return fail(joined.code, JOIN_FAILURES[joined.code]);
    } catch (error) {
      this.#parts.log.error({ err: error }, 'A player could not be brought into the world');
      return fail('server_error', "Something went wrong on the server. The host's log has the details.");
    }
  }

  #arrivalOf(seat: Seat): Arrival {
    return arrivalOf(seat, this.#parts.describeWorld(seat.world));
  }

  #introduce(seat: Seat, link: ClientLink, { token }: Entrance): void {
    if (token === undefined) link.cross(this.#arrivalOf(seat));
    else welcome(seat, this.#arrivalOf(seat), token);
  }
}
