import type { Logger } from '@portalspace/plugin-host';
import { eventMessage, PROTOCOL_VERSION, type ServerMessage } from '@portalspace/protocol';
import type { Connection, Identity, Link, Runtime } from '@portalspace/runtime';
import type { Position } from '@portalspace/world';
import type { Community } from '../accounts/community.ts';
import { fail, type Failure, type Outcome } from '../accounts/outcome.ts';
import type { Admission } from '../serve/admission.ts';
import type { ServedWorld } from '../serve/served-world.ts';
import type { Greeter } from './client-socket.ts';

export interface GreeterParts {
  runtime: Runtime;
  admission: Admission;
  community: Community;
  world: ServedWorld;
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

export function createGreeter({ runtime, admission, community, world, spawn, log }: GreeterParts): Greeter {
  const { accounts, store } = community;
  const description: ServerMessage<'welcome'>['world'] = {
    name: world.name,
    spawn,
    revision: world.libraries.world.revision,
    bundledRevision: world.libraries.bundled.revision,
    bundledModels: [...world.bundledModels].map(([name, id]) => ({ name, id })),
  };

  async function seatPlayer(identity: Identity, link: Link): Promise<Outcome<{ value: Connection }>> {
    try {
      const joined = await runtime.join(identity, link);
      if (joined.ok || joined.code === 'refused') return joined;
      return fail(joined.code, JOIN_FAILURES[joined.code]);
    } catch (error) {
      log.error({ err: error }, 'A player could not be brought into the world');
      return fail('server_error', "Something went wrong on the server. The host's log has the details.");
    }
  }

  return async (hello, link, address) => {
    const pass = admission.judge(hello, address);
    if (!pass.ok) return turnAway(link, pass);
    const { identity, token, isNew } = pass;
    if (isNew && store.health.problem === undefined) await store.savedWithin(SAVE_WAIT_MS);
    const joined = identity
      ? await seatPlayer(identity, link)
      : ({ ok: true, value: runtime.spectate(link, spawn) } as const);
    if (!joined.ok) {
      // Nobody has its token, so the account would only keep the name from them.
      if (identity && isNew) accounts.forget(identity.key);
      return turnAway(link, joined);
    }
    if (identity && !accounts.authenticate(token)) {
      runtime.roster.dismiss(identity.key, 'signed_out', 'You were banned or signed out while you were joining.');
      return joined.value;
    }
    if (hello.loads) joined.value.awaitReadiness();
    const { entityId } = joined.value;
    const clock = runtime.day.setting;
    joined.value.post({
      type: 'welcome',
      version: PROTOCOL_VERSION,
      entityId,
      token,
      epochSeconds: clock.epochSeconds,
      world: { ...description, landblocks: world.revisions.list() },
    });
    if (clock.stopped) joined.value.post(eventMessage('clock', clock));
    if (identity) log.info({ player: identity.name }, 'A player connected');
    return joined.value;
  };
}
