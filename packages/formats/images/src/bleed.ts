import type { Pixels } from '@portalspace/space';
import { inStrips } from './strips.ts';

/** Stores the mean visible colour of the 4 × 4 pixels around one pixel of `half`, if there is any. Textures wrap. */
function gather({ width, height, rgba }: Pixels, half: Pixels, x: number, y: number): void {
  let [red, green, blue, weight] = [0, 0, 0, 0];
  for (let row = 2 * y - 1; row <= 2 * y + 2; row++) {
    const rowStart = ((row + height) % height) * width;
    for (let column = 2 * x - 1; column <= 2 * x + 2; column++) {
      const at = 4 * (rowStart + ((column + width) % width));
      const alpha = rgba[at + 3];
      red += rgba[at] * alpha;
      green += rgba[at + 1] * alpha;
      blue += rgba[at + 2] * alpha;
      weight += alpha;
    }
  }
  if (weight === 0) return;
  const to = 4 * (y * half.width + x);
  half.rgba[to] = Math.round(red / weight);
  half.rgba[to + 1] = Math.round(green / weight);
  half.rgba[to + 2] = Math.round(blue / weight);
  half.rgba[to + 3] = 255;
}

async function hasHiddenPixels(pixels: Pixels): Promise<boolean> {
  const { width, rgba } = pixels;
  let found = false;
  await inStrips(pixels, (top, bottom) => {
    for (let pixel = top * width; pixel < bottom * width && !found; pixel++) found = rgba[4 * pixel + 3] === 0;
  });
  return found;
}

/**
 * Gives fully transparent pixels the colour of the visible ones nearby, in place. They are usually stored black, and
 * a GPU's filtering and mipmaps would mix that into the edge of every leaf.
 */
export async function bleedColors(pixels: Pixels): Promise<void> {
  const { width, height, rgba } = pixels;
  if (width * height === 1 || !(await hasHiddenPixels(pixels))) return;
  const size = { width: Math.ceil(width / 2), height: Math.ceil(height / 2) };
  const half = { ...size, rgba: new Uint8Array(4 * size.width * size.height) };
  await inStrips(pixels, (top, bottom) => {
    for (let y = top / 2; y < bottom / 2; y++) for (let x = 0; x < half.width; x++) gather(pixels, half, x, y);
  });
  await bleedColors(half);
  await inStrips(pixels, (top, bottom) => {
    for (let y = top; y < bottom; y++) {
      for (let x = 0; x < width; x++) {
        const at = 4 * (y * width + x);
        if (rgba[at + 3] !== 0) continue;
        const from = 4 * ((y >> 1) * half.width + (x >> 1));
        for (let channel = 0; channel < 3; channel++) rgba[at + channel] = half.rgba[from + channel];
      }
    }
  });
}
