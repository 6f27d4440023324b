import type { Stab } from '@portalspace/dat';
import { add, type ChunkKey, type Transform, normalizeRotation, originOf, type Placement } from '@portalspace/space';

/** A frame stored in landblock space, in world metres. */
export function toWorldFrame(landblock: ChunkKey, { origin, rotation }: Transform): Transform {
  const corner = originOf(landblock);
  return { origin: add(origin, [corner.x, corner.y, 0]), rotation: normalizeRotation(rotation) };
}

/** Whether a stored frame can be placed at all. No dungeon reaches a hundredth of this distance. */
export function isPlaceable({ frame }: { frame: Transform }): boolean {
  return frame.origin.every((value) => Math.abs(value) < 1e6);
}

export function placeStab(landblock: ChunkKey, { modelId, frame }: Stab): Placement {
  return { modelId, ...toWorldFrame(landblock, frame), scale: 1 };
}
