import { Refusal } from '@portalspace/common';
import { REGION_ID } from '@portalspace/dat';
import { createRecords, type Records } from '../records.ts';
import type { WorldRegion } from '../terrain/patch.ts';
import { type DatFolder, openDatFolder } from './dat-folder.ts';
import { readWorldFile } from './world-file.ts';

export interface OpenWorld {
  dats: DatFolder;
  records: Records;
  region: WorldRegion;
}

/** Opens a folder of dats and reads the region, without which there is no world. Close `dats` when done. */
export async function openWorld(path: string, onProblem?: (message: string) => void): Promise<OpenWorld> {
  const dats = await openDatFolder(path);
  let problem = '';
  const region = await createRecords(dats, { onProblem: (message) => (problem = message) }).get('Region', REGION_ID);
  try {
    if (!region)
      throw new Refusal(
        `${dats.files.portal.path} cannot be used: its ${problem}. Use the dats of the final 2017 client.`,
      );
    const { deepWater } = await readWorldFile(dats.path);
    return { dats, records: createRecords(dats, { onProblem }), region: { ...region, deepWater } };
  } catch (error) {
    await dats.close();
    throw error;
  }
}
