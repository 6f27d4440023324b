import { type Decision, type Door, fail, type Failure, type Visit } from '@portalspace/accounts';
import type { Logger } from '@portalspace/common';
import type { ClientMessage } from '@portalspace/protocol';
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

/** The same connection, with a listener for its messages or its end. */
function tap(connection: Seated, { receive, end }: Partial<Pick<Seated, 'receive' | 'end'>>): Seated {
  return {
    ...connection,
    receive(message) {
      receive?.(message);
      connection.receive(message);
    },
    end(how) {
      end?.(how);
      connection.end(how);
    },
  };
}

function onFirstDeed(connection: Seated, listener: () => void): Seated {
  let isIdle = true;
  return tap(connection, {
    receive(message) {
      if (!isIdle || !isDeed(message)) return;
      isIdle = false;
      listener();
    },
  });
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
    const connection = tap(seated.value, { end });
    if (!identity) return connection;
    log.info({ player: identity.name }, 'A player connected');
    return onFirstDeed(connection, () => door.noteDeed(identity.key));
  };
}
