import { loadCollision } from '@portalspace/mover';
import type { LandblockContents } from '@portalspace/sim';
import { columnOf, type ChunkKey, chunksAround, rowOf, terrainRecordId } from '@portalspace/space';
import { type GroundEdit, layGroundEdits, loadLandblock, type Records, type Region } from '@portalspace/dats';

/** Where a world's landblocks come from. */
export interface LandblockSource {
  records: Records;
  region: Region;
  /** What builders have laid over the terrain in `records`. */
  groundEditsOf?: (landblock: ChunkKey) => readonly GroundEdit[];
  /** Awaited between short stretches of work, so that a tick that is due can run. */
  pause?: () => Promise<void>;
}

/** Just past the edge of a world, there is land on one side at most. */
async function isWithinWorld(records: Records, id: ChunkKey): Promise<boolean> {
  const beside = chunksAround(id, 1).filter(
    (other) => (columnOf(other) === columnOf(id)) !== (rowOf(other) === rowOf(id)),
  );
  const found = await Promise.all(beside.map((other) => records.find('LandBlock', terrainRecordId(other))));
  return found.filter(({ ok }) => ok).length > 1;
}

/** A landblock that is missing or damaged loads as a place that cannot be entered, and is reported unless the world ends there. */
export async function loadLandblockContents(
  { records, region, pause, groundEditsOf }: LandblockSource,
  id: ChunkKey,
): Promise<LandblockContents> {
  const groundEdits = groundEditsOf?.(id) ?? [];
  const edited = layGroundEdits(records, () => groundEdits);
  const landblock = await loadLandblock(edited, region, id);
  if (!landblock.terrain && (await isWithinWorld(records, id)))
    records.report('LandBlock', terrainRecordId(id), 'is missing');
  const { buildings, objects } = landblock;
  return { collision: await loadCollision(records, landblock, pause), buildings, objects, groundEdits };
}
