// The map's routes, answered from what was painted for the export.
import { type AssetLibrary, readShelf } from '@portalspace/client';
import { TILE_LEVEL_MAX, TILE_PIXELS, type TileAddress } from '@portalspace/protocol';
import { WorkerKey } from '../manifest.ts';
import type { Hosting } from './door.ts';

/** Where the export has no such tile, it is a part of a coarser one, enlarged. */
async function readTile(shelf: AssetLibrary, { level, x, y }: TileAddress): Promise<Blob | undefined> {
  for (let up = 0; level + up <= TILE_LEVEL_MAX; up++) {
    const key = WorkerKey.tile({ level: level + up, x: x >> up, y: y >> up });
    const bytes = await readShelf<Uint8Array<ArrayBuffer>>(shelf, key);
    if (!bytes) continue;
    if (up === 0) return new Blob([bytes]);
    const [parts, image] = [2 ** up, await createImageBitmap(new Blob([bytes]))];
    const [east, north] = [x & (parts - 1), y & (parts - 1)];
    const canvas = new OffscreenCanvas(TILE_PIXELS, TILE_PIXELS);
    const side = TILE_PIXELS * parts;
    canvas.getContext('2d')!.drawImage(image, -east * TILE_PIXELS, (north + 1) * TILE_PIXELS - side, side, side);
    return canvas.convertToBlob();
  }
  return undefined;
}

export async function readMap({ game, site }: Hosting, path: string, worldId: string): Promise<Blob | undefined> {
  const world = game.get(worldId);
  if (!world) return undefined;
  const { roster, plugins } = world.runtime;
  const shelf = site.shelf(site.world(world.listedId).description.revision);
  const [route, ...numbers] = path.split('/');
  const [level, x, y] = numbers.map(Number);
  if (route === 'tiles') return readTile(shelf, { level, x, y });
  const viewer = [...roster.keys()].map((key) => roster.byKey(key)!).find(({ downlink }) => downlink);
  const answer = await (route === 'now' ? plugins.viewMap(viewer?.id) : readShelf(shelf, WorkerKey.mapOverview));
  return new Blob([JSON.stringify(answer)]);
}
