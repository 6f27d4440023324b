import { clamp, createRandom, lerp } from '@portalspace/space';

/** Smooth noise that tiles, about −1 to 1: the sum of grids of random values, each with its size and weight. */
function makeField(pixels: number, seed: number, octaves: [cells: number, weight: number][]): Float32Array {
  const random = createRandom(seed);
  const field = new Float32Array(pixels * pixels);
  const ease = (t: number): number => t * t * (3 - 2 * t);
  for (const [cells, weight] of octaves) {
    const grid = Float32Array.from({ length: cells * cells }, () => 2 * random() - 1);
    const at = (x: number, y: number): number => grid[(y % cells) * cells + (x % cells)];
    for (let pixel = 0; pixel < field.length; pixel++) {
      const u = ((pixel % pixels) * cells) / pixels;
      const v = (Math.floor(pixel / pixels) * cells) / pixels;
      const [x, y] = [Math.floor(u), Math.floor(v)];
      const across = ease(u - x);
      const rows = [lerp(at(x, y), at(x + 1, y), across), lerp(at(x, y + 1), at(x + 1, y + 1), across)];
      field[pixel] += weight * lerp(rows[0], rows[1], ease(v - y));
    }
  }
  return field;
}

/** Red and green are the slopes of waves, blue is cloud, and alpha is grain. Each is centred on a half. */
export function makeNoise(pixels: number): Uint8Array {
  // oxfmt-ignore
  const fields = [
    makeField(pixels, 1, [[9, 0.5], [17, 0.35], [31, 0.2]]),
    makeField(pixels, 2, [[11, 0.5], [19, 0.35], [37, 0.2]]),
    makeField(pixels, 3, [[4, 0.55], [9, 0.3], [17, 0.16], [33, 0.08], [64, 0.04]]),
    makeField(pixels, 4, [[16, 0.3], [37, 0.4], [128, 0.5]]),
  ];
  return Uint8Array.from({ length: 4 * pixels * pixels }, (_, i) =>
    Math.round(clamp(127.5 * (1 + fields[i & 3][i >> 2]), 0, 255)),
  );
}

/** Water and clouds come back to where they were after this long, so that a renderer never sees a large time. */
const WAVE_SECONDS = 240;
const CLOUD_SECONDS = 900;

/** How far each has drifted, from 0 to 1. */
export const shiftsAt = (seconds: number): { waves: number; clouds: number } => ({
  waves: (seconds / WAVE_SECONDS) % 1,
  clouds: (seconds / CLOUD_SECONDS) % 1,
});
