// Noise from integer hashes and the four exact operations, so that every JavaScript engine gives the same bits.
import { cosDegrees, mixBits, sinDegrees } from '@portalspace/space';

const [EAST_PRIME, NORTH_PRIME, SCRAMBLE] = [0x9e3779b1 | 0, 0x85ebca6b | 0, 0x2c1b3c6d];
/** Pairs of x and y. They are long enough for the noise to reach about ±1. */
const GRADIENTS = Float64Array.from(
  { length: 64 },
  (_, at) => 1.6 * (at & 1 ? sinDegrees : cosDegrees)(11.25 * (at >> 1) + 5),
);

/** A 32-bit number of its own for each use of a seed. */
export const saltOf = (seed: number, use: number): number =>
  mixBits(mixBits(seed | 0) + Math.imul(use + 1, NORTH_PRIME) + Math.floor(seed / 0x100000000)) | 0;

/** From 0 up to 1, and always the same for the same three whole numbers. */
export const dice = (x: number, y: number, salt: number): number =>
  mixBits(mixBits(Math.imul(x, EAST_PRIME) ^ salt) + (y | 0)) / 0x100000000;

/** 0 up to `from`, 1 from `to` on, and an S between. `from` may be the greater. */
export function smooth(from: number, to: number, value: number): number {
  const t = (value - from) / (to - from);
  return t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t);
}

function scramble(corner: number): number {
  const once = Math.imul(corner ^ (corner >>> 15), SCRAMBLE);
  return Math.imul(once ^ (once >>> 13), EAST_PRIME);
}

function slopeAt(corner: number, x: number, y: number): number {
  const at = (scramble(corner) >>> 27) << 1;
  return GRADIENTS[at] * x + GRADIENTS[at + 1] * y;
}

/** Gradient noise, mostly within ±0.8, with about one bump for each unit. */
export function noise(x: number, y: number, salt: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const s = x - column;
  const t = y - row;
  const west = Math.imul(column, EAST_PRIME);
  const east = (west + EAST_PRIME) | 0;
  const south = (Math.imul(row, NORTH_PRIME) + salt) | 0;
  const north = (south + NORTH_PRIME) | 0;
  const across = s * s * s * (s * (s * 6 - 15) + 10);
  const sw = slopeAt(west ^ south, s, t);
  const nw = slopeAt(west ^ north, s, t - 1);
  const lower = sw + across * (slopeAt(east ^ south, s - 1, t) - sw);
  const upper = nw + across * (slopeAt(east ^ north, s - 1, t - 1) - nw);
  return lower + t * t * t * (t * (t * 6 - 15) + 10) * (upper - lower);
}

/** Two noises at once, which costs little more than one. They are left in `out`. */
export function noisePair(x: number, y: number, salt: number, out: Float64Array): void {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const s = x - column;
  const t = y - row;
  const across = s * s * s * (s * (s * 6 - 15) + 10);
  const along = t * t * t * (t * (t * 6 - 15) + 10);
  let first = 0;
  let second = 0;
  for (let corner = 0; corner < 4; corner++) {
    const east = corner & 1;
    const north = corner >> 1;
    const hash = scramble(Math.imul(column + east, EAST_PRIME) ^ (Math.imul(row + north, NORTH_PRIME) + salt));
    const weight = (east ? across : 1 - across) * (north ? along : 1 - along);
    const one = (hash >>> 27) << 1;
    const other = ((hash >>> 22) & 31) << 1;
    first += weight * (GRADIENTS[one] * (s - east) + GRADIENTS[one + 1] * (t - north));
    second += weight * (GRADIENTS[other] * (s - east) + GRADIENTS[other + 1] * (t - north));
  }
  out[0] = first;
  out[1] = second;
}

/** Each octave is turned against the last, has about half its wavelength, and `gain` times its strength. */
export function fractal(x: number, y: number, salt: number, octaves: number, gain: number): number {
  let sum = 0;
  let strength = 1;
  for (let octave = 0; octave < octaves; octave++) {
    sum += strength * noise(x, y, (salt + octave) | 0);
    strength *= gain;
    const turned = 1.66 * x - 1.18 * y + 0.37;
    y = 1.18 * x + 1.66 * y + 0.71;
    x = turned;
  }
  return sum;
}

/** From 0 to about 1, with sharp crests. Fine octaves roughen the crests, and leave the hollows smooth. */
export function ridges(x: number, y: number, salt: number, octaves: number): number {
  let sum = 0;
  let strength = 0.62;
  for (let octave = 0; octave < octaves; octave++) {
    const value = noise(x, y, (salt + octave) | 0);
    const crest = 1 - Math.min(1, Math.sqrt(value * value + 0.0015));
    sum += strength * crest * crest;
    strength *= 0.3 + 0.27 * crest;
    const turned = 1.66 * x - 1.18 * y + 0.37;
    y = 1.18 * x + 1.66 * y + 0.71;
    x = turned;
  }
  return sum;
}
