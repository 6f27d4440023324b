import type { MapTiles } from '@portalspace/map-tiles';
import type { Logger } from '@portalspace/common';
import { type Touched, Workshop } from '@portalspace/edits';
import { eventMessage } from '@portalspace/protocol';
import type { Runtime } from '@portalspace/runtime';
import { type ChunkKey, formatChunk } from '@portalspace/space';
import type { ServedWorld } from '../serve/served-world.ts';
import { tellBuilders } from './builders.ts';

export interface SiteParts {
  runtime: Runtime;
  world: ServedWorld;
  mapTiles: MapTiles;
  log: Logger;
}

/** A workshop whose changes the running world, its map and every client follow. */
export function openWorkshop(parts: SiteParts): Workshop {
  const { runtime, world, mapTiles, log } = parts;
  const repaintMap = (chunks: ChunkKey[]): void =>
    chunks.forEach((id) => mapTiles.edit(id, world.built.groundEditsOf(id)));
  repaintMap(world.built.listRevised());

  function onChange({ by, ground, placements, prefabs }: Touched): void {
    const chunks = [...new Set([...ground, ...placements])];
    log.debug({ player: by.name, chunks: chunks.map(formatChunk) }, 'A builder changed the world');
    // Loading a chunk again also asks for its placements.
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
