// A colormap says what each of the textures' 256 colours looks like in each of 64 levels of light.
import { FULL_LEVEL, LEVELS, RAMP } from '../src/layout';
import { TEXTURE_COLORS } from './images';
import {
  addInts,
  bitsOf,
  clamp,
  Floats,
  gather,
  Ints,
  LANES,
  loadInts,
  lookUp,
  masked,
  modulate,
  plus,
  shiftUp,
  splatInt,
  storeInts,
} from './lanes';
import { uniform } from './uniforms';

/** Its light goes from the sky's colour through the sun's to that of the street lamps. */
export const DAYLIGHT_MAP: usize = heap.alloc(LEVELS * 1024);
/** Its light is white. Rooms take the colours of their lamps as a tint. */
export const WHITE_MAP: usize = heap.alloc(LEVELS * 1024);

/** A level stays this far inside the map, since a pixel may lie a hair outside its triangle. */
export const LEVEL_MIN: f32 = 0.02;
export const LEVEL_MAX: f32 = f32(FULL_LEVEL) + 0.5;
/** Adding this to a level leaves the offset of its row in its bits. */
const ROW_ROUNDER: f32 = 12288;

export function partOf(share: f32): i32 {
  return i32(clamp(share, 0, 1) * 256 + 0.5);
}

function fillRow(row: usize, red: f32, green: f32, blue: f32): void {
  const redBlue = splatInt(partOf(red) | (partOf(blue) << 16)),
    greens = splatInt(partOf(green));
  for (let at = 0; at < 1024; at += 4 * LANES)
    storeInts(row + at, modulate(loadInts(TEXTURE_COLORS + at), redBlue, greens));
}

export function fillColormaps(): void {
  for (let level = 0; level < LEVELS; level++) {
    const ramp = RAMP + 3 * level,
      white = f32(level) / f32(FULL_LEVEL);
    fillRow(DAYLIGHT_MAP + 1024 * level, uniform(ramp), uniform(ramp + 1), uniform(ramp + 2));
    fillRow(WHITE_MAP + 1024 * level, white, white, white);
  }
}

// @inline
function rowAt(map: Ints, level: Floats): Ints {
  return addInts(map, masked(bitsOf(plus(level, ROW_ROUNDER)), (LEVELS - 1) << 10));
}

/** `level` has been dithered, and is rounded down. */
// @inline
export function lightTexels(map: Ints, texels: Ints, level: Floats): Ints {
  return gather(addInts(rowAt(map, level), shiftUp(masked(texels, 0xff), 2)));
}

/** The same for the texels at these addresses, where their alpha is not needed. */
// @inline
export function lightPlaces(map: Ints, places: Ints, level: Floats): Ints {
  return lookUp(rowAt(map, level), places);
}
