// Land's images are painted by formula, so they are never downloaded. Every pattern repeats without a seam.
import { add, clamp, type Pixels, subtract, times, type Vec3 } from '@portalspace/space';
import type { LazyImage } from '@portalspace/space/scene';
import { noise } from '../noise.ts';

/** A colour at a point of the image, which runs from 0 to 1 each way. */
export type Pattern = (u: number, v: number) => Vec3;

/** The sizes at which a page paints. A smaller one would miss the grain. */
const PIXELS = { least: 256, most: 512 };

/** From −0.5 to 0.5, with `count` bumps across the image. */
export const bumps = (u: number, v: number, count: number): number => noise(u * count, v * count, count, count);

export const mix = (a: Vec3, b: Vec3, t: number): Vec3 => add(a, times(subtract(b, a), clamp(t, 0, 1)));

export function paint(pattern: Pattern, side: number): Pixels {
  const rgba = new Uint8ClampedArray(4 * side * side).fill(255);
  for (let at = 0; at < side * side; at++) {
    const color = pattern(((at % side) + 0.5) / side, (Math.floor(at / side) + 0.5) / side);
    for (let channel = 0; channel < 3; channel++) rgba[4 * at + channel] = 255 * color[channel];
  }
  return { width: side, height: side, rgba: new Uint8Array(rgba.buffer) };
}

/** It is painted when it is first needed, and again only if it is needed sharper. */
export function imageOf(pattern: Pattern): LazyImage {
  let painted: Pixels | undefined;
  return {
    repeats: true,
    load({ pixels }) {
      const side = clamp(pixels, PIXELS.least, PIXELS.most);
      if (!painted || painted.width < side) painted = paint(pattern, side);
      return Promise.resolve({ ...painted, rgba: painted.rgba.slice(), fullPixels: PIXELS.most });
    },
  };
}
