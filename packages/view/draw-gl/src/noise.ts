import { clamp, createRandom, lerp } from '@portalspace/space';

export const NOISE_PIXELS = 128;

/** Smooth noise that tiles, about −1 to 1: the sum of grids of random values, each with its size and weight. */
function makeField(seed: number, octaves: [cells: number, weight: number][]): Float32Array {
  const random = createRandom(seed);
  const field = new Float32Array(NOISE_PIXELS * NOISE_PIXELS);
  const ease = (t: number): number => t * t * (3 - 2 * t);
  for (const [cells, weight] of octaves) {
    const grid = Float32Array.from({ length: cells * cells }, () => 2 * random() - 1);
    const at = (x: number, y: number): number => grid[(y % cells) * cells + (x % cells)];
    for (let pixel = 0; pixel < field.length; pixel++) {
      const u = ((pixel % NOISE_PIXELS) * cells) / NOISE_PIXELS;
      const v = (Math.floor(pixel / NOISE_PIXELS) * cells) / NOISE_PIXELS;
      const [x, y] = [Math.floor(u), Math.floor(v)];
      const across = ease(u - x);
      const rows = [lerp(at(x, y), at(x + 1, y), across), lerp(at(x, y + 1), at(x + 1, y + 1), across)];
      field[pixel] += weight * lerp(rows[0], rows[1], ease(v - y));
    }
  }
  return field;
}

/** Red and green are the slopes of waves, blue is cloud, and alpha is grain. Each is centred on a half. */
export function makeNoise(): Uint8Array {
  // oxfmt-ignore
  const fields = [
    makeField(1, [[9, 0.5], [17, 0.35], [31, 0.2]]),
    makeField(2, [[11, 0.5], [19, 0.35], [37, 0.2]]),
    makeField(3, [[4, 0.55], [9, 0.3], [17, 0.16], [33, 0.08], [64, 0.04]]),
    makeField(4, [[16, 0.3], [37, 0.4], [128, 0.5]]),
  ];
  return Uint8Array.from({ length: 4 * NOISE_PIXELS * NOISE_PIXELS }, (_, i) =>
    Math.round(clamp(127.5 * (1 + fields[i & 3][i >> 2]), 0, 255)),
  );
}
