// An image that is laid over the whole of the land.
import { type Bounds, clamp, type Pixels, type Vec3 } from '@portalspace/space';
import { LAND_TILE_GUTTER } from '@portalspace/space/scene';

const TILES_MAX = 8;
/** A page draws a tile at 256 or 512 pixels, by its quality. */
const TILE_PIXELS = 384;

export const tilesOf = ({ width, height }: Pixels): number =>
  Math.min(TILES_MAX, Math.ceil(Math.max(width, height) / TILE_PIXELS));

/** Where the pixel at so much of the way right and down begins. */
const offsetAt = ({ width, height }: Pixels, u: number, v: number): number =>
  4 * (clamp(Math.floor(v * height), 0, height - 1) * width + clamp(Math.floor(u * width), 0, width - 1));

export function colorAt(image: Pixels, { minX, minY, maxX, maxY }: Bounds, x: number, y: number): Vec3 {
  const at = offsetAt(image, (x - minX) / (maxX - minX), (maxY - y) / (maxY - minY));
  return [image.rgba[at] / 255, image.rgba[at + 1] / 255, image.rgba[at + 2] / 255];
}

/** Tiles are counted in rows from the top left. Each has a gutter of its neighbours' pixels, so that no seam shows. */
export function cutTile(image: Pixels, tile: number): Pixels {
  const tiles = tilesOf(image);
  const side = Math.max(image.width, image.height) > 512 * tiles ? 1024 : 512;
  const rgba = new Uint8Array(4 * side * side).fill(255);
  const shareOf = (first: number, pixel: number): number =>
    (first + ((pixel + 0.5) / side - LAND_TILE_GUTTER) / (1 - 2 * LAND_TILE_GUTTER)) / tiles;
  for (let row = 0, to = 0; row < side; row++) {
    for (let column = 0; column < side; column++, to += 4) {
      const from = offsetAt(image, shareOf(tile % tiles, column), shareOf(Math.floor(tile / tiles), row));
      for (let channel = 0; channel < 3; channel++) rgba[to + channel] = image.rgba[from + channel];
    }
  }
  return { width: side, height: side, rgba };
}
