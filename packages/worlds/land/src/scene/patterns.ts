import { clamp, rgbOf, sinDegrees, times } from '@portalspace/space';
import { dice } from '../noise.ts';
import { bumps, mix, type Pattern } from './painting.ts';

const [DARK_TURF, LIGHT_TURF, DRY_TURF] = [0x588f40, 0x82b457, 0xb0b862].map(rgbOf);

const blades = (u: number, v: number): number =>
  1 + 0.1 * bumps(u, v, 64) + 0.16 * bumps(u, v, 160) + 0.14 * bumps(u, v, 384);

/** It is mown both ways, so that its squares show speed and distance. */
export const lawn: Pattern = (u, v) => {
  const fray = 1 + 0.004 * bumps(u, v, 96);
  const stripes = Number((u + fray) % 1 < 0.5) + Number((v + fray) % 1 < 0.5);
  const dry = 0.1 + 0.25 * bumps(u, v, 11) + 0.25 * bumps(u, v, 37);
  return times(mix(mix(DARK_TURF, LIGHT_TURF, stripes / 2), DRY_TURF, dry), blades(u, v));
};

export const meadow: Pattern = (u, v) => {
  const lush = 0.5 + 0.3 * bumps(u, v, 7) + 0.55 * bumps(u, v, 23) + 0.4 * bumps(u, v, 53);
  const dry = 0.08 + 0.25 * bumps(u, v, 13) + 0.35 * bumps(u, v, 41);
  return times(mix(mix(DARK_TURF, LIGHT_TURF, lush), DRY_TURF, dry), blades(u, v));
};

/** Cuts the image into uneven cells. `shade` is the cell's own, from 0 to 1, and `inset` is 0 on its border. */
function cellAt(u: number, v: number, across: number, down: number): { shade: number; inset: number } {
  let [nearest, next, shade] = [Infinity, Infinity, 0];
  for (let step = 0; step < 9; step++) {
    const column = Math.floor(u * across) + (step % 3) - 1;
    const row = Math.floor(v * down) + Math.floor(step / 3) - 1;
    const roll = (salt: number): number => dice((column + across) % across, (row + down) % down, salt);
    const [x, y] = [column + roll(40) - u * across, row + roll(41) - v * down];
    const distance = Math.sqrt(x * x + y * y);
    next = Math.min(next, Math.max(nearest, distance));
    if (distance < nearest) [nearest, shade] = [distance, roll(42)];
  }
  return { shade, inset: next - nearest };
}

const [COLD_ROCK, WARM_ROCK] = [0x93949a, 0xaba192].map(rgbOf);

/** It is seen from the side, so its slabs lie level. */
export const rock: Pattern = (u, v) => {
  const [x, y] = [u + 0.025 * bumps(u, v, 14), v + 0.018 * bumps(u, v, 19) + 0.006 * bumps(u, v, 61)];
  const { shade, inset } = cellAt(x, y, 6, 13);
  const crack = clamp(1 - inset / 0.09, 0, 1) * clamp(0.55 + 1.6 * bumps(u, v, 9), 0, 1);
  const grain = 0.16 * bumps(u, v, 31) + 0.14 * bumps(u, v, 89) + 0.14 * bumps(u, v, 240);
  return times(mix(COLD_ROCK, WARM_ROCK, 0.5 + bumps(u, v, 5)), 0.92 + 0.18 * shade + grain - 0.35 * crack);
};

/** How light sand, snow and earth are, in its red, green and blue. A half is their own colour. */
export const grains: Pattern = (u, v) => {
  const ripple = sinDegrees(360 * (14 * v + 2 * u + 1.6 * bumps(u, v, 5)));
  const [fine, coarse] = [bumps(u, v, 256), bumps(u, v, 67)];
  const pebble = Math.max(0, bumps(u, v, 110) - 0.3);
  return [
    0.5 + 0.014 * ripple + 0.03 * bumps(u, v, 9) + 0.07 * fine,
    0.5 + 0.025 * bumps(u, v, 8) + 0.015 * coarse + 0.015 * fine,
    0.5 + 0.07 * bumps(u, v, 15) + 0.08 * coarse + 0.09 * fine + 0.6 * pebble,
  ];
};
