// A palette is 256 colours, each a red, green and blue byte and a fourth that is unused.
import { BLUE_WEIGHT, GREEN_WEIGHT, RED_WEIGHT } from '../src/layout';
import {
  add,
  bitsOf,
  dot,
  laneNumbers,
  LANES,
  leastInt,
  loadFloats,
  masked,
  or,
  plus,
  ROUNDER,
  splat,
  splatInt,
  storeInts,
  sub,
} from './lanes';

/** For searching, a palette is three lists of floats, weighted by how much the eye makes of each channel. */
export const SEARCH_BYTES = 3 * 1024;
const RED = f32(RED_WEIGHT);
const GREEN = f32(GREEN_WEIGHT);
const BLUE = f32(BLUE_WEIGHT);
const BEST: usize = memory.data(16, 16);

export function prepareSearch(search: usize, palette: usize): void {
  for (let at = 0; at < 1024; at += 4) {
    store<f32>(search + at, RED * f32(load<u8>(palette + at)));
    store<f32>(search + at, GREEN * f32(load<u8>(palette + at, 1)), 1024);
    store<f32>(search + at, BLUE * f32(load<u8>(palette + at, 2)), 2048);
  }
}

/** The index of the colour that is most like this one. */
export function findNearest(search: usize, red: f32, green: f32, blue: f32): i32 {
  let best = splatInt(i32.MAX_VALUE);
  for (let index = 0; index < 256; index += LANES) {
    const at = search + 4 * index;
    const r = sub(loadFloats(at), splat(RED * red));
    const g = sub(loadFloats(at + 1024), splat(GREEN * green)),
      b = sub(loadFloats(at + 2048), splat(BLUE * blue));
    // Positive floats sort as their bits do, so the index can ride in the lowest of those.
    const indices = masked(bitsOf(plus(add(laneNumbers(), splat(f32(index))), ROUNDER)), 0xff);
    best = leastInt(best, or(masked(bitsOf(plus(dot(r, g, b, r, g, b), 1)), ~0xff), indices));
  }
  storeInts(BEST, best);
  let nearest = load<i32>(BEST);
  for (let lane = 1; lane < LANES; lane++) nearest = min(nearest, load<i32>(BEST + 4 * lane));
  return nearest & 0xff;
}
