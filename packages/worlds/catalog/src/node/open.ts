// Each type's code is loaded only for a world of that type.
import type { WorldEntry } from '../entry.ts';
import { surround } from '../surroundings.ts';
import { withBuildingLooks, withWorks } from '../works.ts';
import type { OpenedWorld, OpenOptions } from './opened.ts';

async function openBare(entry: WorldEntry, options: OpenOptions): Promise<OpenedWorld> {
  switch (entry.type) {
    case 'flat':
      return (await import('./land.ts')).openFlat(entry);
    case 'heightmap':
      return (await import('./heightmap.ts')).openHeightmap(entry, options);
    case 'adt':
      return (await import('./adt.ts')).openAdt(entry, options);
    case 'level':
      return (await import('./level.ts')).openLevelEntry(entry, options);
    case 'planet':
      return (await import('./planet.ts')).openPlanet(entry, options);
    case 'island':
      return (await import('./island.ts')).openIsland(options);
    case 'dats':
      return (await import('./dats.ts')).openDats(entry.folder, options);
  }
}

function surrounded(opened: OpenedWorld, entry: WorldEntry, options: OpenOptions): OpenedWorld {
  const { watch } = opened;
  return {
    ...opened,
    source: withWorks(surround(opened.source, entry), undefined, options.pause),
    createMapLooks: () =>
      withBuildingLooks({ ...opened.createMapLooks(), ...(entry.sea !== undefined && { waterLevel: entry.sea }) }),
    watch: watch && ((onChange) => watch((next) => onChange(surrounded(next, entry, options)))),
  };
}

/** Opens one entry of `worlds`. Its `spawn` is left to the caller, who may know more places than the world does. */
export async function openEntry(entry: WorldEntry, options: OpenOptions = {}): Promise<OpenedWorld> {
  return surrounded(await openBare(entry, options), entry, options);
}
