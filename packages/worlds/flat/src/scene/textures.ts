// The flat world's ground is painted by formula, so that it downloads no image. Every pattern repeats without a seam.
import { add, clamp, lerp, mixBits, rgbOf, sinDegrees, subtract, times, type Vec3 } from '@portalspace/space';
import type { LazyImage } from '@portalspace/space/scene';

/** A colour at a point of the image, which runs from 0 to 1 each way. */
type Pattern = (u: number, v: number) => Vec3;

/** The sharpest that a preset uses. */
const PIXELS = 512;

const ease = (t: number): number => t * t * (3 - 2 * t);

/** From 0 to 1, for a point of a grid that has `size` of them each way. */
const dice = (x: number, y: number, size: number): number =>
  mixBits(((x < size ? x : 0) << 20) | ((y < size ? y : 0) << 10) | size) / 0x100000000;

/** From −0.5 to 0.5, with `size` bumps across the image. */
function noise(u: number, v: number, size: number): number {
  const x = Math.floor(u * size);
  const y = Math.floor(v * size);
  const across = ease(u * size - x);
  const south = lerp(dice(x, y, size), dice(x + 1, y, size), across);
  const north = lerp(dice(x, y + 1, size), dice(x + 1, y + 1, size), across);
  return lerp(south, north, ease(v * size - y)) - 0.5;
}

const mix = (a: Vec3, b: Vec3, t: number): Vec3 => add(a, times(subtract(b, a), clamp(t, 0, 1)));

const [DARK_TURF, LIGHT_TURF, DRY_TURF] = [0x588f40, 0x82b457, 0xb0b862].map(rgbOf);

/** A lawn that is mown both ways, so that its squares show speed and distance. */
export const turf: Pattern = (u, v) => {
  const fray = 1 + 0.004 * noise(u, v, 96);
  const stripes = Number((u + fray) % 1 < 0.5) + Number((v + fray) % 1 < 0.5);
  const color = mix(DARK_TURF, LIGHT_TURF, stripes / 2);
  const dry = 0.1 + 0.25 * noise(u, v, 11) + 0.25 * noise(u, v, 37);
  return times(
    mix(color, DRY_TURF, dry),
    1 + 0.1 * noise(u, v, 64) + 0.16 * noise(u, v, 160) + 0.14 * noise(u, v, 384),
  );
};

const SAND = rgbOf(0xd6c394);

export const sand: Pattern = (u, v) => {
  const ripple = sinDegrees(360 * (12 * v + 2 * u + 1.4 * noise(u, v, 5)));
  return times(SAND, 1 + 0.05 * ripple + 0.08 * noise(u, v, 9) + 0.14 * noise(u, v, 256));
};

const [DEEP_WATER, SHALLOW_WATER] = [0x22638e, 0x327ba0].map(rgbOf);

export const water: Pattern = (u, v) =>
  mix(DEEP_WATER, SHALLOW_WATER, 0.5 + 0.7 * noise(u, v, 6) + 0.4 * noise(u, v, 17));

function paint(pattern: Pattern): Uint8ClampedArray {
  const rgba = new Uint8ClampedArray(4 * PIXELS * PIXELS).fill(255);
  for (let at = 0; at < PIXELS * PIXELS; at++) {
    const color = pattern(((at % PIXELS) + 0.5) / PIXELS, (Math.floor(at / PIXELS) + 0.5) / PIXELS);
    for (let channel = 0; channel < 3; channel++) rgba[4 * at + channel] = 255 * color[channel];
  }
  return rgba;
}

/** It is painted once, when it is first needed. */
export function imageOf(pattern: Pattern): LazyImage {
  let painted: Uint8ClampedArray | undefined;
  return {
    repeats: true,
    load() {
      painted ??= paint(pattern);
      return Promise.resolve({ width: PIXELS, height: PIXELS, rgba: new Uint8Array(painted), fullPixels: PIXELS });
    },
  };
}
