import type { Logger } from '@portalspace/common';
import { type Touched, Workshop } from '@portalspace/edits';
import { eventMessage } from '@portalspace/protocol';
import type { Game, Runtime } from '@portalspace/runtime';
import { formatChunk } from '@portalspace/space';
import type { Maps } from '../map/maps.ts';
import type { ServedWorld } from '../serve/served-world.ts';
import { tellBuilders } from './builders.ts';

/** One entry of `worlds`. Building in an instance changes its template, and so every instance. */
export interface SiteParts {
  game: Game;
  world: ServedWorld;
  maps: Maps;
  log: Logger;
}

/** What can be placed in a world. Its instances all run the same plugins, so any one of them knows. */
export function catalogueOf({ game, world }: SiteParts): Runtime['plugins']['catalogue'] {
  const [copy = game.first] = game.copiesOf(world.id);
  return copy.runtime.plugins.catalogue;
}

/** A workshop whose changes the running world, its instances, its map and every client follow. */
export function openWorkshop(parts: SiteParts): Workshop {
  const { game, world, maps, log } = parts;

  function onChange({ by, ground, placements, prefabs }: Touched): void {
    const chunks = [...new Set([...ground, ...placements])];
    log.debug({ player: by.name, world: world.id, chunks: chunks.map(formatChunk) }, 'A builder changed the world');
    // Loading a chunk again also asks for its placements.
    game.reloadChunks(world.id, ground);
    maps.repaint(world, ground);
    const landblocks = world.revisions.renew(ground);
    for (const { runtime } of game.copiesOf(world.id)) {
      for (const id of placements) runtime.plugins.refreshPlacements(id);
      if (ground.length > 0) runtime.broadcast(eventMessage('revised', { landblocks }));
      if (placements.length > 0 || prefabs)
        tellBuilders(runtime.roster, eventMessage('built', { by: by.name, landblocks: placements, prefabs }));
    }
  }
  return new Workshop({
    world: world.built,
    storage: world.editStorage,
    faultIn: (blueprint, earlier) => catalogueOf(parts).faultIn(blueprint, earlier),
    onChange,
  });
}
