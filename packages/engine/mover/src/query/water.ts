import { isIndoors, OUTDOORS, type Place, waterLevelOn } from '@portalspace/space';
import type { CollisionSpace } from '../space.ts';

/**
 * The height of the water's surface at a place, or −Infinity if its chunk has none or is not loaded. Whatever is lower
 * is under water, so the ground there may well be higher. Rooms are dry, and the water that one wades in does not count.
 */
export function waterLevelAt({ plots }: CollisionSpace, place: Place): number {
  const { x, y, cell = OUTDOORS } = place;
  const chunk = isIndoors(cell) ? undefined : plots.at(place).chunk;
  if (!chunk) return -Infinity;
  return chunk.ground?.waterLevels ? Math.max(chunk.waterLevel, waterLevelOn(chunk.ground, x, y)) : chunk.waterLevel;
}
