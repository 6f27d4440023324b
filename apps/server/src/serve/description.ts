import type { ServerMessage } from '@portalspace/protocol';
import type { GameWorld } from '@portalspace/runtime';
import type { Atlas } from './atlas.ts';
import type { ServedWorld } from './served-world.ts';

type Description = ServerMessage<'welcome'>['world'];

/** What is the same for a world and its instances. */
export function describeListed({ first, bundled }: Atlas, world: ServedWorld): Omit<Description, 'id' | 'spawn'> {
  return {
    home: first.id,
    name: world.name,
    revision: world.revision,
    source: world.source.description,
    bounds: world.source.bounds,
    bundledRevision: bundled.served.revision,
    bundledModels: [...bundled.models].map(([name, id]) => ({ name, id })),
    landblocks: world.revisions.list(),
  };
}

/** What a client is told of a world when it arrives there. */
export const describeWorld = (atlas: Atlas, { id, listedId, spawn }: GameWorld): Description => ({
  ...describeListed(atlas, atlas.worlds.get(listedId)!),
  id,
  spawn,
});
