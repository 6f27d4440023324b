import { type Admission, type Community, fail, type Failure, type Decision, type Source } from '@portalspace/accounts';
import type { Logger } from '@portalspace/common';
import { type ClientMessage, eventMessage, PROTOCOL_VERSION, type ServerMessage } from '@portalspace/protocol';
import type { Connection, Identity, Link, Runtime } from '@portalspace/runtime';
import type { Position } from '@portalspace/space';
import type { Greeter } from './client-socket.ts';

export interface GreeterParts {
  runtime: Runtime;
  admission: Admission;
  community: Community;
  /** The world as it is now, for a client's `welcome`. */
  describeWorld(): ServerMessage<'welcome'>['world'];
  spawn: Position;
  log: Logger;
}

const JOIN_FAILURES = {
  world_full: 'The world is full. Try again later.',
  no_ground: 'There is nowhere to stand at the spawn point. Tell the host.',
};
/** A newcomer's token is saved before they get it, unless the disk takes longer than this. */
const SAVE_WAIT_MS = 1000;

function turnAway(link: Link, { code, message }: Failure): undefined {
  link.close(code, message);
}

/** Whether it shows a player at the controls. A page sends the other messages by itself. */
function isDeed(message: ClientMessage): boolean {
  if (message.type === 'input') return message.forward !== 0 || message.strafe !== 0 || message.buttons !== 0;
  return ['command', 'use', 'action', 'answer'].includes(message.type);
}

function onFirstDeed(connection: Connection, listener: () => void): Connection {
  let isIdle = true;
  return {
    ...connection,
    receive(message) {
      if (isIdle && isDeed(message)) {
        isIdle = false;
        listener();
      }
      connection.receive(message);
    },
  };
}

export function createGreeter({ runtime, admission, community, describeWorld, spawn, log }: GreeterParts): Greeter {
  const { accounts, spectators, store, tokens } = community;
  /** By account. A second try waits for the first, which would otherwise take the avatar from it. */
  const seatings = new Map<string, Promise<unknown>>();

  async function seatPlayer(identity: Identity, link: Link): Promise<Decision<{ value: Connection }>> {
    try {
      const joined = await runtime.join(identity, link);
      if (joined.ok || joined.code === 'refused') return joined;
      return fail(joined.code, JOIN_FAILURES[joined.code]);
    } catch (error) {
      log.error({ err: error }, 'A player could not be brought into the world');
      return fail('server_error', "Something went wrong on the server. The host's log has the details.");
    }
  }

  async function seatInTurn(identity: Identity, link: Link): ReturnType<typeof seatPlayer> {
    const seating = Promise.resolve(seatings.get(identity.key)).then(() => seatPlayer(identity, link));
    seatings.set(identity.key, seating);
    const joined = await seating;
    if (seatings.get(identity.key) === seating) seatings.delete(identity.key);
    return joined;
  }

  function welcome(connection: Connection, token: string): Connection {
    const clock = runtime.day.setting;
    connection.post({
      type: 'welcome',
      version: PROTOCOL_VERSION,
      entityId: connection.entityId,
      token,
      epochSeconds: clock.epochSeconds,
      world: describeWorld(),
    });
    if (clock.stopped) connection.post(eventMessage('clock', clock));
    return connection;
  }

  function seatSpectator(link: Link, source: Source, invite: string | undefined): Connection {
    const connection = runtime.spectate(link, spawn);
    const remove = spectators.add({
      link,
      invite,
      check: () => admission.check({ ...source, invite, token: undefined }),
    });
    return {
      ...connection,
      end(how) {
        remove();
        connection.end(how);
      },
    };
  }

  return async (hello, { link, source, missed }) => {
    const pass = admission.judge(hello, source);
    if (!pass.ok) return turnAway(link, pass);
    const { identity, token, isNew } = pass;
    if (!identity) return welcome(seatSpectator(link, source, pass.invite), token);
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
