import { createDatSource } from '@portalspace/dats';
import { createDatMapLooks, findDefaultSpawn, openWorld, readWorldFile } from '@portalspace/dats/node';
import type { OpenedDats, OpenedWorld, OpenOptions } from './opened.ts';
import { openRecords } from './records.ts';

const NAME_LENGTH_MAX = 100;

export function partsOf(dats: OpenedDats): Pick<OpenedWorld, 'source' | 'dats' | 'createMapLooks'> {
  const { records, region } = dats;
  return { source: createDatSource(records, region), dats, createMapLooks: () => createDatMapLooks(records, region) };
}

export async function openDats(path: string, options: OpenOptions): Promise<OpenedWorld> {
  const { dats: folder, region } = await openWorld(path);
  try {
    const { name = region.name.slice(0, NAME_LENGTH_MAX), places, spawn } = await readWorldFile(folder.path);
    const dats = { ...openRecords(folder, options), region, folder };
    return {
      ...partsOf(dats),
      name,
      places,
      fileRevision: folder.revision,
      findSpawn: async () => spawn ?? findDefaultSpawn({ dats: folder, records: dats.records, region }),
      close: () => folder.close(),
    };
  } catch (error) {
    await folder.close();
    throw error;
  }
}
