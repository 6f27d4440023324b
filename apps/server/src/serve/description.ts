import type { ServerMessage } from '@portalspace/protocol';
import type { GameWorld } from '@portalspace/runtime';
import type { Atlas } from './atlas.ts';

/** What a client is told of a world when it arrives there. */
export function describeWorld({ worlds, first, bundled }: Atlas, live: GameWorld): ServerMessage<'welcome'>['world'] {
  const world = worlds.get(live.listedId)!;
  return {
    id: live.id,
    home: first.id,
    name: world.name,
    spawn: live.spawn,
    revision: world.revision,
    source: world.source.description,
    bounds: world.source.bounds,
    bundledRevision: bundled.served.revision,
    bundledModels: [...bundled.models].map(([name, id]) => ({ name, id })),
    landblocks: world.revisions.list(),
  };
}
