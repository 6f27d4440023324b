import { loadCollision } from '@portalspace/physics';
import type { LandblockContents } from '@portalspace/sim';
import {
  type GroundEdit,
  type LandblockId,
  layGroundEdits,
  loadLandblock,
  type Records,
  type Region,
  terrainRecordId,
} from '@portalspace/world';

/** Where a world's landblocks come from. */
export interface LandblockSource {
  records: Records;
  region: Region;
  /** What builders have laid over the terrain in `records`. */
  groundEditsOf?: (landblock: LandblockId) => readonly GroundEdit[];
  /** Awaited between short stretches of work, so that a tick that is due can run. */
  pause?: () => Promise<void>;
}

/** A landblock that is missing or damaged is reported, and loads as a place that cannot be entered. */
export async function loadLandblockContents(
  { records, region, pause, groundEditsOf }: LandblockSource,
  id: LandblockId,
): Promise<LandblockContents> {
  const groundEdits = groundEditsOf?.(id) ?? [];
  const edited = layGroundEdits(records, () => groundEdits);
  const landblock = await loadLandblock(edited, region, id);
  if (!landblock.terrain) records.report('LandBlock', terrainRecordId(id), 'is missing');
  const { buildings, objects } = landblock;
  return { collision: await loadCollision(records, landblock, pause), buildings, objects, groundEdits };
}
