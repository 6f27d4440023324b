import type { ServerMessage } from '@portalspace/protocol';
import type { Position } from '@portalspace/space';
import type { ServedWorld } from './served-world.ts';

/** What a client is told of the world when it joins. */
export function describeWorld(world: ServedWorld, spawn: Position): ServerMessage<'welcome'>['world'] {
  return {
    name: world.name,
    spawn,
    revision: world.revision,
    source: world.opened.source.description,
    bounds: world.opened.source.bounds,
    bundledRevision: world.libraries.bundled.revision,
    bundledModels: [...world.bundledModels].map(([name, id]) => ({ name, id })),
    landblocks: world.revisions.list(),
  };
}
