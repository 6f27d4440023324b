// Each type's code is loaded only for a world of that type.
import type { WorldEntry } from '../entry.ts';
import { surround } from '../surroundings.ts';
import type { OpenedWorld, OpenOptions } from './opened.ts';

async function openBare(entry: WorldEntry, options: OpenOptions): Promise<OpenedWorld> {
  switch (entry.type) {
    case 'flat':
      return (await import('./flat.ts')).openFlat(entry.sea);
    case 'island':
      return (await import('./island.ts')).openIsland(options);
    case 'dats':
      return (await import('./dats.ts')).openDats(entry.folder, options);
    default:
      throw new Error(`This version of Portalspace cannot open a world of the type ${entry.type}.`);
  }
}

/** Opens one entry of `worlds`. Its `spawn` is left to the caller, who may know more places than the world does. */
export async function openEntry(entry: WorldEntry, options: OpenOptions = {}): Promise<OpenedWorld> {
  const opened = await openBare(entry, options);
  return {
    ...opened,
    source: surround(opened.source, entry),
    createMapLooks: () => ({ ...opened.createMapLooks(), waterLevel: entry.sea }),
  };
}
