import { REGION_ID } from '@portalspace/dat';
import type { LandblockSource } from '@portalspace/runtime';
import { parsePlace, type Place } from '@portalspace/space';
import { createRecords, memorySource } from '@portalspace/dats';
import { DEFAULT_SEED, DEFAULT_SIZE, generateWorld } from '@portalspace/island';

export async function generateBundledWorld(): Promise<LandblockSource & { spawn: Place }> {
  const world = generateWorld({ seed: DEFAULT_SEED, size: DEFAULT_SIZE });
  const records = createRecords(memorySource(world));
  return { records, region: (await records.get('Region', REGION_ID))!, spawn: parsePlace(world.description.spawn)! };
}
