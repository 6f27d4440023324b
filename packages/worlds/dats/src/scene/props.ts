import { groupByModel, type Props } from '@portalspace/space/scene';
import type { Landblock } from '../landblock.ts';
import type { Records } from '../records.ts';
import { loadLamps } from './lamps.ts';

export async function loadProps(records: Records, { id, buildings, objects, scenery }: Landblock): Promise<Props> {
  return {
    buildings,
    objects: groupByModel(objects, id),
    scenery: groupByModel(scenery, id),
    lamps: await loadLamps(records, [...buildings, ...objects]),
  };
}
