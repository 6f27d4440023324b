import { TILE_PIXELS, tileMeters } from '@portalspace/protocol';
import sharp from 'sharp';

/** Red, green and blue of the pixel at a point in metres. `get` fetches a path under `assets/map/`. */
export async function colorOnMap(get: (path: string) => Promise<Response>, level: number, x: number, y: number) {
  const [east, north] = [x, y].map((meters) => meters / tileMeters(level));
  const response = await get(`tiles/${level}/${Math.floor(east)}/${Math.floor(north)}`);
  const pixels = await sharp(await response.arrayBuffer())
    .removeAlpha()
    .raw()
    .toBuffer();
  const [column, row] = [east % 1, 1 - (north % 1)].map((share) => Math.floor(share * TILE_PIXELS));
  const at = 3 * (row * TILE_PIXELS + column);
  return [...pixels.subarray(at, at + 3)];
}
