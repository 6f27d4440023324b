import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { decodeGreys, decodeImageFile, type Greys } from '@portalspace/images';
import { extentOf, type Field } from '@portalspace/land/host';
import { Diagonal, type Pixels } from '@portalspace/space';

/** Terrain tools export up to this. The server holds two bytes for each pixel of a heightmap, and four of a texture. */
const SIDE_PIXELS_MAX = 8193;
const PIXELS_MAX = SIDE_PIXELS_MAX * SIDE_PIXELS_MAX;
const WHITE = 0xffff;
const DEFAULT_HEIGHTS: [number, number] = [0, 60];
/** Ground that rises by at least so many metres has snow from this share of the way up. */
const SNOW = { riseMeters: 80, share: 0.8 };

export interface HeightmapSettings {
  file: string;
  /** By default, a metre from each pixel to the next along the longer side. */
  size?: number;
  heights?: [black: number, white: number];
  texture?: string;
}

export interface Heightmap {
  field: Field;
  painted: Pixels | undefined;
  lowMeters: number;
  snowMeters: number | undefined;
  /** Follows from the files' bytes and the settings. */
  revision: string;
}

async function readImage<Image>(
  given: string,
  key: 'file' | 'texture',
  decode: (bytes: Uint8Array, pixelsMax: number) => Promise<Image>,
): Promise<{ image: Image; bytes: Uint8Array }> {
  const path = resolve(given);
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new Refusal(`${path} ${describeFileError(error)} It is the "${key}" of a heightmap.`);
  });
  const image = await decode(bytes, PIXELS_MAX).catch((error: Error) => {
    throw new Refusal(
      `${path} cannot be read as an image: ${error.message}. Export it again as a PNG of up to ${SIDE_PIXELS_MAX} × ${SIDE_PIXELS_MAX} pixels.`,
    );
  });
  return { image, bytes };
}

/** An image that is one pixel wide or high is taken to have that line twice. */
function fieldOf({ width, height, values }: Greys, size: number, metersOf: (value: number) => number): Field {
  const [columns, rows] = [Math.max(1, width - 1), Math.max(1, height - 1)];
  const lattice = { west: 0, south: 0, squareWidth: size / columns, squareDepth: size / rows, columns, rows };
  const readings = {
    heightAt: (column: number, row: number): number =>
      metersOf(values[Math.max(0, height - 1 - row) * width + Math.min(width - 1, column)]),
    diagonalAt: () => Diagonal.southEastToNorthWest,
  };
  return { lattice, bounds: { ...extentOf(lattice), maxX: size, maxY: size }, read: () => Promise.resolve(readings) };
}

/** The bottom-left pixel is at 0,0 and the top-right at `size`,`size`. Throws a `Refusal` that names the file and the fix. */
export async function readHeightmap({
  file,
  size,
  heights = DEFAULT_HEIGHTS,
  texture,
}: HeightmapSettings): Promise<Heightmap> {
  const { image: greys, bytes } = await readImage(file, 'file', decodeGreys);
  const painted = texture === undefined ? undefined : await readImage(texture, 'texture', decodeImageFile);
  const [black, white] = heights;
  const metersOf = (value: number): number => black + ((white - black) * value) / WHITE;
  let [darkest, lightest] = [WHITE, 0];
  for (let at = 0; at < greys.values.length; at++) {
    darkest = Math.min(darkest, greys.values[at]);
    lightest = Math.max(lightest, greys.values[at]);
  }
  const [low, high] = [darkest, lightest].map(metersOf).toSorted((a, b) => a - b);
  const hash = createHash('sha256').update(JSON.stringify([size, heights, bytes.length]));
  return {
    field: fieldOf(greys, size ?? Math.max(2, greys.width, greys.height) - 1, metersOf),
    painted: painted?.image,
    lowMeters: low,
    snowMeters: high - low >= SNOW.riseMeters ? low + SNOW.share * (high - low) : undefined,
    revision: hash
      .update(bytes)
      .update(painted?.bytes ?? '')
      .digest('hex'),
  };
}
