import type { Pixels } from '@portalspace/space';

/** A square image's levels, largest first and down to one pixel. Colours are multiplied by alpha. */
export type Mipmaps = Uint8Array<ArrayBuffer>[];

/** With `cutoff`, alpha below it becomes 0 and the rest 255. */
export function premultiply({ rgba }: Pixels, cutoff?: number): void {
  for (let at = 0; at < rgba.length; at += 4) {
    if (rgba[at + 3] === 255) continue;
    if (cutoff !== undefined) rgba[at + 3] = rgba[at + 3] < cutoff ? 0 : 255;
    for (let channel = at; channel < at + 3; channel++)
      rgba[channel] = Math.round((rgba[channel] * rgba[at + 3]) / 255);
  }
}

/** For each pixel along a resized side: the two source pixels that it lies between, and the second's weight. */
function tapsOf(from: number, to: number, repeats: boolean): [number, number, number][] {
  const inside = (i: number): number => (repeats ? (i + from) % from : Math.min(from - 1, Math.max(0, i)));
  return Array.from({ length: to }, (_, i) => {
    const at = ((i + 0.5) * from) / to - 0.5;
    return [inside(Math.floor(at)), inside(Math.floor(at) + 1), at - Math.floor(at)];
  });
}

function stretch({ width, height, rgba }: Pixels, size: number, repeats: boolean): Uint8Array<ArrayBuffer> {
  if (width === size && height === size) return new Uint8Array(rgba);
  const out = new Uint8Array(4 * size * size);
  const columns = tapsOf(width, size, repeats);
  let at = 0;
  for (const [top, bottom, down] of tapsOf(height, size, repeats)) {
    for (let x = 0; x < size; x++) {
      const left = 4 * columns[x][0];
      const right = 4 * columns[x][1];
      const across = columns[x][2];
      for (let a = 4 * top * width, b = 4 * bottom * width, end = at + 4; at < end; a++, b++) {
        const upper = rgba[a + left] + across * (rgba[a + right] - rgba[a + left]);
        const lower = rgba[b + left] + across * (rgba[b + right] - rgba[b + left]);
        out[at++] = upper + down * (lower - upper) + 0.5;
      }
    }
  }
  return out;
}

function halve(rgba: Uint8Array, size: number): Uint8Array<ArrayBuffer> {
  const out = new Uint8Array(size * size);
  const row = 4 * size;
  for (let y = 0, to = 0; y < size; y += 2) {
    for (let x = 0; x < size; x += 2) {
      for (let at = y * row + 4 * x, end = to + 4; to < end; at++) {
        out[to++] = (rgba[at] + rgba[at + 4] + rgba[at + row] + rgba[at + row + 4] + 2) >> 2;
      }
    }
  }
  return out;
}

/** Stretches premultiplied pixels to a square whose `size` is a power of two, to fit a layer of a texture array. */
export function makeMipmaps(pixels: Pixels, size: number, { repeats }: { repeats: boolean }): Mipmaps {
  // A stretch reads only the nearest pixels, so a much larger image comes down by halving.
  let first = size;
  while (2 * first <= Math.max(pixels.width, pixels.height)) first *= 2;
  const levels = [stretch(pixels, first, repeats)];
  for (let side = first; side > 1; side /= 2) levels.push(halve(levels[levels.length - 1], side));
  return levels.slice(Math.log2(first / size));
}
