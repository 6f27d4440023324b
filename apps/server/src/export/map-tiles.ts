// The map on a shelf. The page enlarges a coarser tile where there is no fine one.
import { isTile, TILE_LEVEL_MAX, type TileAddress, tileMeters } from '@portalspace/protocol';
import { WorkerKey } from '@portalspace/solo/manifest';
import type { Bounds } from '@portalspace/space';
import { Maps } from '../map/maps.ts';
import type { ServedWorld } from '../serve/served-world.ts';
import type { Shelf } from './shelf.ts';

/** A level of detail is painted whole if it has no more tiles than this. Of the finer ones, every other is painted around the spawn point. */
const WHOLE_LEVEL_TILES_MAX = 64;
/** How many tiles each way. */
const AROUND_SPAWN = 1;

function tilesOf(level: number, { minX, minY, maxX, maxY }: Bounds, spawn: { x: number; y: number }): TileAddress[] {
  const tileAt = (meters: number): number => Math.floor(meters / tileMeters(level));
  const isWhole = ((maxX - minX) * (maxY - minY)) / tileMeters(level) ** 2 <= WHOLE_LEVEL_TILES_MAX;
  if (!isWhole && (TILE_LEVEL_MAX - level) % 2 === 1) return [];
  const span = (least: number, most: number, middle: number): number[] => {
    const [first, last] = isWhole
      ? [tileAt(least), tileAt(most)]
      : [tileAt(middle) - AROUND_SPAWN, tileAt(middle) + AROUND_SPAWN];
    return Array.from({ length: last - first + 1 }, (_, step) => first + step);
  };
  return span(minX, maxX, spawn.x).flatMap((x) => span(minY, maxY, spawn.y).map((y) => ({ level, x, y })));
}

export async function shelveMap(shelf: Shelf, world: ServedWorld): Promise<void> {
  const maps = new Maps();
  const { bounds } = world.source;
  try {
    shelf.put(WorkerKey.mapOverview, await maps.of(world).overview());
    // A page paints a planet's for itself.
    if (world.source.description.type === 'planet') return;
    for (let level = 0; level <= TILE_LEVEL_MAX; level++) {
      for (const address of tilesOf(level, bounds, world.spawn).filter((tile) => isTile(tile, bounds))) {
        const tile = await maps.of(world).tile(address, { id: '', isWaiting: () => true });
        shelf.put(WorkerKey.tile(address), tile!.bytes);
      }
    }
  } finally {
    await maps.close();
  }
}
