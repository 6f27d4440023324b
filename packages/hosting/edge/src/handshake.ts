import { type Decision, type Door, fail, type Failure, type Visit } from '@portalspace/accounts';
import type { Logger } from '@portalspace/common';
import { type ClientMessage, eventMessage, PROTOCOL_VERSION, type ServerMessage } from '@portalspace/protocol';
import type { Connection, Game, GameWorld, Identity, Link } from '@portalspace/runtime';
import type { ClientLink, Greeter } from './client-socket.ts';
import type { Arrival } from './crossing.ts';

export interface GreeterParts {
  game: Game;
  door: Door;
  /** A world as it is now, for a client that arrives there. */
  describeWorld(world: GameWorld): ServerMessage<'welcome'>['world'];
  /** The open world that a spectator means by an id. */
  findWorld(id: string): GameWorld | undefined;
  log: Logger;
}

/** A connection, and the world that it is in now. */
type Seat = Connection & { readonly world: GameWorld };

const JOIN_FAILURES = {
  world_full: 'The world is full. Try again later.',
  no_ground: 'There is nowhere to stand at the spawn point. Tell the host.',
};
/** As many of the longest ids as a `goodbye` has room for. */
const WORLDS_LISTED_MAX = 12;

function turnAway(link: Link, { code, message }: Failure): undefined {
  link.close(code, message);
}

/** Whether it shows a player at the controls. A page sends the other messages by itself. */
function isDeed(message: ClientMessage): boolean {
  if (message.type === 'input') return message.forward !== 0 || message.strafe !== 0 || message.buttons !== 0;
  return ['command', 'speak', 'use', 'action', 'answer', 'fill'].includes(message.type);
}

/** The same connection, with a listener for its messages or its end. */
function tap(connection: Connection, { receive, end }: Partial<Pick<Connection, 'receive' | 'end'>>): Connection {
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

function onFirstDeed(connection: Connection, listener: () => void): Connection {
  let isIdle = true;
  return tap(connection, {
    receive(message) {
      if (!isIdle || !isDeed(message)) return;
      isIdle = false;
      listener();
    },
  });
}

export function createGreeter(parts: GreeterParts): Greeter {
  const { game, door, describeWorld, findWorld, log } = parts;
  /** By account. A second try waits for the first, which would otherwise take the avatar from it. */
  const seatings = new Map<string, Promise<unknown>>();

  async function seatPlayer(identity: Identity, link: ClientLink): Promise<Decision<{ value: Seat }>> {
    try {
      const joined = await game.join(identity, link, { onTravel: (seat) => link.cross(arrivalOf(seat)) });
      if (joined.ok || joined.code === 'refused') return joined;
      return fail(joined.code, JOIN_FAILURES[joined.code]);
    } catch (error) {
      log.error({ err: error }, 'A player could not be brought into the world');
      return fail('server_error', "Something went wrong on the server. The host's log has the details.");
    }
  }

  async function seatInTurn(identity: Identity, link: ClientLink): ReturnType<typeof seatPlayer> {
    const seating = Promise.resolve(seatings.get(identity.key)).then(() => seatPlayer(identity, link));
    seatings.set(identity.key, seating);
    const joined = await seating;
    if (seatings.get(identity.key) === seating) seatings.delete(identity.key);
    return joined;
  }

  /** What a client is first told of the world that it has come to. */
  function arrivalOf({ entityId, world }: Seat): Arrival {
    const clock = world.runtime.day.setting;
    return [
      { type: 'world', entityId, epochSeconds: clock.epochSeconds, world: describeWorld(world) },
      ...(clock.stopped ? [eventMessage('clock', clock)] : []),
    ];
  }

  function welcome(seat: Seat, token: string): Connection {
    const [arrival, ...events] = arrivalOf(seat);
    seat.post({ ...arrival, type: 'welcome', version: PROTOCOL_VERSION, token });
    for (const event of events) seat.post(event);
    return seat;
  }

  function seatSpectator(link: Link, { end }: Visit, worldId: string | undefined): Connection | undefined {
    const world = worldId === undefined ? game.first : findWorld(worldId);
    if (!world) {
      const ids = Array.from(game.all(), ({ id }) => id);
      const open = ids.slice(0, WORLDS_LISTED_MAX).join(', ') + (ids.length > WORLDS_LISTED_MAX ? ', …' : '');
      return turnAway(link, fail('unknown_world', `No world of that id is open. These are: ${open}`));
    }
    const seat = { ...world.runtime.spectate(link, world.spawn), world };
    return tap(welcome(seat, ''), { end });
  }

  return async (hello, client) => {
    const { link, missed } = client;
    const visit = await door.enter(hello, client);
    if (!visit.ok) return turnAway(link, visit);
    const { identity, token, end } = visit;
    if (!identity) return seatSpectator(link, visit, hello.world);
    const joined = await seatInTurn(identity, link);
    if (!joined.ok) {
      turnAway(link, joined);
      visit.abandon();
      return undefined;
    }
    if (missed.aborted) return joined.value;
    if (hello.loads) joined.value.awaitReadiness();
    log.info({ player: identity.name }, 'A player connected');
    return onFirstDeed(tap(welcome(joined.value, token), { end }), () => door.noteDeed(identity.key));
  };
}
