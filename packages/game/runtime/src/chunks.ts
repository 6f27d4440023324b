import { loadCollision } from '@portalspace/mover';
import { type ChunkContents, staticsMaxOf } from '@portalspace/sim';
import type { ChunkKey, ChunkEdit, WorldSource } from '@portalspace/space';

/** Where a world's chunks come from. */
export interface ChunkSupply {
  source: WorldSource;
  /** What builders have laid over the source's ground. */
  groundEditsOf?: (chunk: ChunkKey) => readonly ChunkEdit[];
  /** Awaited between short stretches of work, so that a tick that is due can run. */
  pause?: () => Promise<void>;
}

export async function loadChunkContents(
  { source, pause, groundEditsOf }: ChunkSupply,
  key: ChunkKey,
): Promise<ChunkContents> {
  const groundEdits = groundEditsOf?.(key) ?? [];
  const chunk = await source.loadChunk(key, { groundEdits });
  const { buildings, objects } = chunk;
  if (buildings.length + objects.length > staticsMaxOf(key))
    throw new RangeError(`It has more than ${staticsMaxOf(key)} buildings and objects`);
  return { collision: await loadCollision(source.models, chunk, pause), buildings, objects, groundEdits };
}
