import { loadCollision } from '@portalspace/physics';
import type { LandblockContents } from '@portalspace/sim';
import { type LandblockId, loadLandblock, type Records, type Region, terrainRecordId } from '@portalspace/world';

/** Where a world's landblocks come from. */
export interface LandblockSource {
  records: Records;
  region: Region;
  /** Awaited between short stretches of work, so that a tick that is due can run. */
  pause?: () => Promise<void>;
}

/** A landblock that is missing or damaged is reported, and loads as a place that cannot be entered. */
export async function loadLandblockContents(
  { records, region, pause }: LandblockSource,
  id: LandblockId,
): Promise<LandblockContents> {
  const landblock = await loadLandblock(records, region, id);
  if (!landblock.terrain) records.report('LandBlock', terrainRecordId(id), 'is missing');
  const { buildings, objects } = landblock;
  return { collision: await loadCollision(records, landblock, pause), buildings, objects };
}
