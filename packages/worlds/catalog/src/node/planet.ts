import { BRUSH_TYPES } from '@portalspace/land/host';
import { GENERATOR_VERSION, type PlanetDescription, shapeOf } from '@portalspace/planet';
import { hostPlanet } from '@portalspace/planet/host';
import { parsePlace } from '@portalspace/space';
import type { EntryOf } from '../entry.ts';
import type { OpenedWorld, OpenOptions } from './opened.ts';

export function openPlanet(entry: EntryOf<'planet'>, { pause }: OpenOptions): OpenedWorld {
  const { type, scenery = true, materials, generator = GENERATOR_VERSION } = entry;
  const given = parsePlace(entry.spawn ?? '');
  const description: PlanetDescription = {
    type,
    version: generator,
    ...shapeOf(entry),
    scenery: Number(scenery),
    ...(materials && { materials }),
    ...(given && { clearing: [given.x, given.y] }),
  };
  const { source, works, files, terrain, createMapLooks } = hostPlanet(description, pause);
  const { spawn, places } = works.start(given);
  return {
    source,
    name: '',
    places,
    files,
    fineBrushes: BRUSH_TYPES,
    recipe: { generator, ...shapeOf(entry) },
    terrain,
    createMapLooks,
    findSpawn: () => Promise.resolve(spawn),
    close: () => Promise.resolve(),
  };
}
