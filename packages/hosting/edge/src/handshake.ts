import { type Decision, type Door, fail, type Failure, type Visit } from '@portalspace/accounts';
import type { Logger } from '@portalspace/common';
import type { ClientMessage, ServerMessage } from '@portalspace/protocol';
import type { Game, GameWorld } from '@portalspace/runtime';
import type { Greeter, Seated } from './client-socket.ts';
import { Usher, type UsherParts } from './usher.ts';

export type GreetedLink = Parameters<Greeter>[1]['link'];

/** Finds a seat for a client that the door has let in. */
export type Seating = (
  hello: ClientMessage<'hello'>,
  visit: Visit,
  link: GreetedLink,
) => Promise<Decision<{ value: Seated }>>;

export interface GreeterParts {
  door: Door;
  seating: Seating;
  log: Logger;
}

interface LocalParts extends Omit<UsherParts, 'join'> {
  game: Game;
  /** The open world that a spectator means by an id. */
  findWorld(id: string): GameWorld | undefined;
}

/** As many of the longest ids as a `goodbye` has room for. */
const WORLDS_LISTED_MAX = 12;

export function refuseUnknownWorld(openIds: readonly string[]): Failure {
  const open = openIds.slice(0, WORLDS_LISTED_MAX).join(', ') + (openIds.length > WORLDS_LISTED_MAX ? ', …' : '');
  return fail('unknown_world', `No world of that id is open. These are: ${open}`);
}

function turnAway(link: GreetedLink, { code, message }: Failure): undefined {
  link.close(code, message);
}

/** Whether it shows a player at the controls. A page sends the other messages by itself. */
function isDeed(message: ClientMessage): boolean {
  if (message.type === 'input') return message.forward !== 0 || message.strafe !== 0 || message.buttons !== 0;
  return ['command', 'speak', 'use', 'action', 'answer', 'fill'].includes(message.type);
}

/** The same connection, which also tells the door of its end and of a player's first deed. */
class VisitConnection implements Seated {
  readonly #seated: Seated;
  readonly #onEnd: Seated['end'];
  #onFirstDeed: (() => void) | undefined;

  constructor(seated: Seated, onEnd: Seated['end'], onFirstDeed: (() => void) | undefined) {
    this.#seated = seated;
    this.#onEnd = onEnd;
    this.#onFirstDeed = onFirstDeed;
  }

  post(message: ServerMessage): void {
    this.#seated.post(message);
  }

  receive(message: Parameters<Seated['receive']>[0]): void {
    if (this.#onFirstDeed && isDeed(message)) {
      this.#onFirstDeed();
      this.#onFirstDeed = undefined;
    }
    this.#seated.receive(message);
  }

  end(how: 'left' | 'dropped'): void {
    this.#onEnd(how);
    this.#seated.end(how);
  }
}

/** For a server that runs all of its worlds itself. */
export function createLocalSeating({ game, findWorld, ...parts }: LocalParts): Seating {
  const usher = new Usher({ ...parts, join: (...args) => game.join(...args) });
  return async ({ loads, world: worldId }, { identity, token }, link) => {
    if (identity) return usher.seatPlayer(identity, link, { token, loads });
    const world = worldId === undefined ? game.first : findWorld(worldId);
    if (!world) return refuseUnknownWorld(game.all().map(({ id }) => id));
    return { ok: true, value: usher.seatSpectator(world, link, { token, loads }) };
  };
}

export function createGreeter({ door, seating, log }: GreeterParts): Greeter {
  return async (hello, client) => {
    const { link, missed } = client;
    const visit = await door.enter(hello, client);
    if (!visit.ok) return turnAway(link, visit);
    const seated = await seating(hello, visit, link);
    if (!seated.ok) {
      turnAway(link, seated);
      visit.abandon();
      return undefined;
    }
    if (missed.aborted) return seated.value;
    const { identity, end } = visit;
    if (identity) log.info({ player: identity.name }, 'A player connected');
    return new VisitConnection(seated.value, end, identity && (() => door.noteDeed(identity.key)));
  };
}
