import type { Atlas } from '@portalspace/map-tiles';
import type { Logger } from '@portalspace/common';
import { writeRecord } from '@portalspace/dat';
import { type Touched, Workshop } from '@portalspace/edits';
import { eventMessage } from '@portalspace/protocol';
import type { Runtime } from '@portalspace/runtime';
import { formatLandblock, type ChunkKey, terrainRecordId } from '@portalspace/space';
import type { ServedWorld } from '../serve/served-world.ts';
import { tellBuilders } from './builders.ts';

export interface SiteParts {
  runtime: Runtime;
  world: ServedWorld;
  atlas: Atlas;
  log: Logger;
}

/** Returns a function that gives the map the ground of some landblocks as it now is. */
function createMapPainter({ world, atlas, log }: SiteParts): (landblocks: ChunkKey[]) => void {
  let queue = Promise.resolve();
  async function repaint(landblocks: ChunkKey[]): Promise<void> {
    for (const id of landblocks) {
      const found = await world.built.records.find('LandBlock', terrainRecordId(id));
      if (found.ok) atlas.edit(id, writeRecord('LandBlock', found.value));
    }
  }
  return (landblocks) => {
    queue = queue
      .then(() => repaint(landblocks))
      .catch((err: unknown) => log.error({ err }, 'The map was not repainted'));
  };
}

/** A workshop whose changes the running world, its map and every client follow. */
export function openWorkshop(parts: SiteParts): Workshop {
  const { runtime, world, log } = parts;
  const repaintMap = createMapPainter(parts);
  repaintMap(world.built.listRevised());

  function onChange({ by, ground, placements, prefabs }: Touched): void {
    const landblocks = [...new Set([...ground, ...placements])];
    log.debug({ player: by.name, landblocks: landblocks.map(formatLandblock) }, 'A builder changed the world');
    // Loading a landblock again also asks for its placements.
    for (const id of ground) runtime.streaming.reload(id);
    for (const id of placements) runtime.plugins.refreshPlacements(id);
    repaintMap(ground);
    if (ground.length > 0) runtime.broadcast(eventMessage('revised', { landblocks: world.revisions.renew(ground) }));
    if (placements.length > 0 || prefabs)
      tellBuilders(runtime.roster, eventMessage('built', { by: by.name, landblocks: placements, prefabs }));
  }
  return new Workshop({
    world: world.built,
    storage: world.editStorage,
    faultIn: (blueprint, earlier) => runtime.plugins.catalogue.faultIn(blueprint, earlier),
    onChange,
  });
}
