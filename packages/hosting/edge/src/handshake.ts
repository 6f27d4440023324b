import { type Admission, type Community, fail, type Failure, type Decision, type Source } from '@portalspace/accounts';
import type { Logger } from '@portalspace/common';
import { type ClientMessage, eventMessage, PROTOCOL_VERSION, type ServerMessage } from '@portalspace/protocol';
import type { Connection, Game, GameWorld, Identity, Link } from '@portalspace/runtime';
import type { ClientLink, Greeter } from './client-socket.ts';
import type { Arrival } from './crossing.ts';

export interface GreeterParts {
  game: Game;
  admission: Admission;
  community: Community;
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
/** A newcomer's token is saved before they get it, unless the disk takes longer than this. */
const SAVE_WAIT_MS = 1000;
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
  const { game, admission, community, describeWorld, findWorld, log } = parts;
  const { accounts, spectators, store, tokens } = community;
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

  function seatSpectator(
    link: Link,
    source: Source,
    invite: string | undefined,
    worldId: string | undefined,
  ): Connection | undefined {
    const world = worldId === undefined ? game.first : findWorld(worldId);
    if (!world) {
      const ids = Array.from(game.all(), ({ id }) => id);
      const open = ids.slice(0, WORLDS_LISTED_MAX).join(', ') + (ids.length > WORLDS_LISTED_MAX ? ', …' : '');
      return turnAway(link, fail('unknown_world', `No world of that id is open. These are: ${open}`));
    }
    const seat = { ...world.runtime.spectate(link, world.spawn), world };
    const check = (): Failure | undefined => admission.check({ ...source, invite, token: undefined });
    return tap(welcome(seat, ''), { end: spectators.add({ link, invite, check }) });
  }

  return async (hello, { link, source, missed }) => {
    const pass = admission.judge(hello, source);
    if (!pass.ok) return turnAway(link, pass);
    const { identity, token, isNew } = pass;
    if (!identity) return seatSpectator(link, source, pass.invite, hello.world);
    const { key } = identity;
    if (isNew) {
      // Nobody will ever have this token, and without it the name is free for their second try.
      missed.addEventListener('abort', () => tokens.revoke(key, token));
      if (store.health.problem === undefined) await store.savedWithin(SAVE_WAIT_MS);
    }
    const joined = missed.aborted ? undefined : await seatInTurn(identity, link);
    if (!joined?.ok) {
      if (joined) turnAway(link, joined);
      if (isNew && !tokens.hasAny(key)) accounts.forgetIfIdle(key);
      return undefined;
    }
    if (missed.aborted) return joined.value;
    if (!accounts.authenticate(token)) {
      link.close('signed_out', 'You were banned or signed out while you were joining.');
      return joined.value;
    }
    if (hello.loads) joined.value.awaitReadiness();
    log.info({ player: identity.name }, 'A player connected');
    return onFirstDeed(welcome(joined.value, token), () => admission.noteDeed(key, source));
  };
}
