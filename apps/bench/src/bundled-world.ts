import { REGION_ID } from '@portalspace/dat';
import { createDatSource, createRecords, memorySource } from '@portalspace/dats';
import { DEFAULT_SEED, DEFAULT_SIZE, generateWorld } from '@portalspace/island';
import { parsePlace, type Place, type WorldSource } from '@portalspace/space';

export async function generateBundledWorld(): Promise<{ source: WorldSource; spawn: Place }> {
  const world = generateWorld({ seed: DEFAULT_SEED, size: DEFAULT_SIZE });
  const records = createRecords(memorySource(world));
  return {
    source: createDatSource(records, (await records.get('Region', REGION_ID))!),
    spawn: parsePlace(world.description.spawn)!,
  };
}
