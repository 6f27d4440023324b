import type { Logger } from '@portalspace/plugin-host';
import { PROTOCOL_VERSION, type ServerMessage } from '@portalspace/protocol';
import type { Runtime } from '@portalspace/runtime';
import type { Position } from '@portalspace/world';
import type { Admission } from '../serve/admission.ts';
import type { ServedWorld } from '../serve/served-world.ts';
import type { Greeter } from './client-socket.ts';

export interface GreeterParts {
  runtime: Runtime;
  admission: Admission;
  world: ServedWorld;
  spawn: Position;
  log: Logger;
}

const JOIN_FAILURES = {
  world_full: 'The world is full. Try again later.',
  no_ground: 'There is nowhere to stand at the spawn point. Tell the host.',
};

export function createGreeter({ runtime, admission, world, spawn, log }: GreeterParts): Greeter {
  const description: ServerMessage<'welcome'>['world'] = {
    name: world.name,
    spawn,
    revision: world.libraries.world.revision,
    bundledRevision: world.libraries.bundled.revision,
    bundledModels: [...world.bundledModels].map(([name, id]) => ({ name, id })),
  };

  const greet: Greeter = async (hello, link) => {
    const verdict = admission.judge(hello);
    if (!verdict.ok) {
      link.close(verdict.code, verdict.message);
      return undefined;
    }
    const { identity, token } = verdict;
    const joined = identity
      ? await runtime.join(identity, link)
      : ({ ok: true, value: runtime.spectate(link, spawn) } as const);
    if (!joined.ok) {
      link.close(joined.code, JOIN_FAILURES[joined.code]);
      return undefined;
    }
    const { entityId } = joined.value;
    joined.value.post({
      type: 'welcome',
      version: PROTOCOL_VERSION,
      entityId,
      token,
      epochSeconds: world.epochSeconds,
      world: description,
    });
    if (identity) log.info({ player: identity.name }, 'A player connected');
    return joined.value;
  };

  return (hello, link, address) =>
    greet(hello, link, address).catch((error: unknown) => {
      log.error({ err: error }, 'A player could not be brought into the world');
      link.close('server_error', "Something went wrong on the server. The host's log has the details.");
      return undefined;
    });
}
