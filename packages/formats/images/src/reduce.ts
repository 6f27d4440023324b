import type { Pixels } from '@portalspace/space';
import { inStrips } from './strips.ts';

/** For each pixel of the row being made: red, green and blue times alpha, then alpha, then the count of pixels. */
const SUMS = 5;

function finishRow(sums: Float64Array, { width, rgba }: Pixels, y: number): void {
  for (let x = 0; x < width; x++) {
    const at = 4 * (y * width + x);
    const weight = sums[SUMS * x + 3];
    for (let channel = 0; channel < 3; channel++)
      rgba[at + channel] = Math.round(sums[SUMS * x + channel] / (weight || 1));
    rgba[at + 3] = Math.round(weight / sums[SUMS * x + 4]);
  }
  sums.fill(0);
}

/**
 * Makes each pixel the mean of those that it covers, with colours weighted by alpha. The codec's own scaling keeps
 * those products in eight bits, which turns nearly transparent pixels black.
 */
export async function reduce(source: Pixels, width: number, height: number): Promise<Pixels> {
  const reduced = { width, height, rgba: new Uint8Array(4 * width * height) };
  const sums = new Float64Array(SUMS * width);
  const sumsAt = Uint32Array.from({ length: source.width }, (_, x) => SUMS * Math.floor((x * width) / source.width));
  const rowOf = (y: number): number => Math.floor((y * height) / source.height);
  const { rgba } = source;
  await inStrips(source, (top, bottom) => {
    for (let y = top; y < bottom; y++) {
      for (let x = 0, from = 4 * y * source.width; x < source.width; x++, from += 4) {
        const to = sumsAt[x];
        const alpha = rgba[from + 3];
        sums[to] += rgba[from] * alpha;
        sums[to + 1] += rgba[from + 1] * alpha;
        sums[to + 2] += rgba[from + 2] * alpha;
        sums[to + 3] += alpha;
        sums[to + 4]++;
      }
      if (rowOf(y + 1) > rowOf(y)) finishRow(sums, reduced, rowOf(y));
    }
  });
  return reduced;
}
