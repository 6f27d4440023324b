// An image is square, and a texel is the index of its colour and then its alpha. The level that is n texels wide starts
// at texel n², and texel 0 holds the width of the largest, and whether any has a hole.
import { IMAGE_COUNT, WHITE } from '../src/layout';
import {
  add,
  addInts,
  and,
  bitsOf,
  Floats,
  fromBits,
  gather,
  Ints,
  leastInt,
  masked,
  mostInt,
  mul,
  or,
  plus,
  roundDown,
  ROUNDER,
  shiftDown,
  shiftUp,
  splatInt,
  sub,
} from './lanes';
import { findNearest, prepareSearch, SEARCH_BYTES } from './palette';
import { cornerOf, density, U, V } from './planes';

/** The colours that textures are made of. */
export const TEXTURE_COLORS: usize = memory.data(1024, 16);
const SEARCH: usize = memory.data(SEARCH_BYTES, 16);
/** For each colour, at 6 bits a channel: one more than its index, or 0 until that has been needed. */
const INDEX_BYTES = 2 << 18;
const INDICES: usize = heap.alloc(INDEX_BYTES);
const TABLE: usize = heap.alloc(4 * IMAGE_COUNT);
memory.fill(TABLE, 0, 4 * IMAGE_COUNT);
export const WHITE_IMAGE: usize = memory.data<u16>([1, u16(0xff00 | WHITE), 0]);

/** Call once `TEXTURE_COLORS` has changed, and then index every image again. */
export function useTextureColors(): void {
  prepareSearch(SEARCH, TEXTURE_COLORS);
  memory.fill(INDICES, 0, INDEX_BYTES);
}

/** An `address` of 0 removes it. */
export function setImage(image: i32, address: usize): void {
  store<usize>(TABLE + 4 * image, address);
}

export function imageNumbered(image: i32): usize {
  const address = load<usize>(TABLE + 4 * image);
  return address !== 0 ? address : WHITE_IMAGE;
}

const HAS_HOLES = 0x8000;

export function widthOf(image: usize): i32 {
  return load<u16>(image) & ~HAS_HOLES;
}
export function hasHoles(image: usize): bool {
  return (load<u16>(image) & HAS_HOLES) !== 0;
}

function indexOf(red: i32, green: i32, blue: i32): i32 {
  const entry = INDICES + 2 * (((red >> 2) << 12) | ((green >> 2) << 6) | (blue >> 2));
  if (load<u16>(entry) === 0) {
    const step: f32 = 255.0 / 63;
    store<u16>(entry, 1 + findNearest(SEARCH, step * f32(red >> 2), step * f32(green >> 2), step * f32(blue >> 2)));
  }
  return load<u16>(entry) - 1;
}

/** Makes a level's texels of premultiplied pixels. Terrain is opaque, and keeps its red in place of alpha, for masks and grain. */
export function indexPixels(image: usize, pixels: usize, count: i32, isTerrain: bool): void {
  const texels = image + 2 * count;
  for (let i = 0; i < count; i++) {
    const at = pixels + 4 * i;
    let red = i32(load<u8>(at)),
      green = i32(load<u8>(at, 1)),
      blue = i32(load<u8>(at, 2));
    const alpha = i32(load<u8>(at, 3));
    if (alpha < 255) store<u16>(image, load<u16>(image) | HAS_HOLES);
    if (alpha < 255 && alpha > 0) {
      red = min(255, (255 * red) / alpha);
      green = min(255, (255 * green) / alpha);
      blue = min(255, (255 * blue) / alpha);
    }
    store<u16>(texels + 2 * i, indexOf(red, green, blue) | ((isTerrain ? red : alpha) << 8));
  }
}

// A float's bits are roughly its logarithm, so the choice of a level is a sum of bits.
const OCTAVE = 0x800000;
const ONE_BITS = 0x3f800000;
/** A texel covers from 0.75 to 1.5 pixels each way. */
const SHARPENING = 0x350000;

/** What `finenessAt` needs to know of a triangle whose corners have their `U` and `V`. */
// @inline
export function coarsenessOfTriangle(): i32 {
  const u = cornerOf(0, U),
    v = cornerOf(0, V);
  const area = (cornerOf(1, U) - u) * (cornerOf(2, V) - v) - (cornerOf(2, U) - u) * (cornerOf(1, V) - v);
  return SHARPENING - (reinterpret<i32>(abs(area * density)) >>> 1);
}

/** The bits of how many pixels a unit of `U` or `V` spans. Its area in pixels grows with the cube of the nearness. */
// @inline
export function finenessAt(nearness: Floats, coarseness: Ints): Ints {
  return addInts(addInts(bitsOf(nearness), shiftDown(bitsOf(nearness), 1)), coarseness);
}

/** For an image that repeats so many times in a unit. */
export function repeated(fineness: Ints, repeats: f32): Ints {
  return addInts(fineness, splatInt(ONE_BITS - reinterpret<i32>(repeats)));
}

/** The width of the level to read. `largest` is the bits of the image's own, as a float. */
// @inline
export function levelWidthAt(fineness: Ints, largest: Ints): Floats {
  return fromBits(masked(leastInt(mostInt(fineness, splatInt(ONE_BITS)), largest), -OCTAVE));
}

export function largestOf(image: usize): Ints {
  return splatInt(reinterpret<i32>(f32(widthOf(image))));
}
/** Keeps any texel's number inside the image, whatever a `U` or `V` that is not finite makes of it. */
export function limitOf(image: usize): Ints {
  return splatInt(2 * widthOf(image) * widthOf(image) - 1);
}

/** The addresses of the texels at `u` and `v`, which repeat. */
// @inline
export function placesAt(image: Ints, u: Floats, v: Floats, width: Floats, limit: Ints): Ints {
  const row = roundDown(mul(sub(v, roundDown(v)), width));
  const texel = add(mul(add(row, width), width), roundDown(mul(sub(u, roundDown(u)), width)));
  return addInts(image, shiftUp(and(bitsOf(plus(texel, ROUNDER)), limit), 1));
}

/** The upper half of each lane is junk. */
// @inline
export function texelsAt(image: Ints, u: Floats, v: Floats, width: Floats, limit: Ints): Ints {
  return gather(placesAt(image, u, v, width, limit));
}

/** The width of the one level that serves from this nearness to that, or 0 if none does. */
// @inline
export function steadyWidthOf(image: usize, farthest: f32, nearest: f32, coarseness: i32): i32 {
  const far = reinterpret<i32>(farthest),
    near = reinterpret<i32>(nearest),
    largest = reinterpret<i32>(f32(widthOf(image)));
  const low = min(max(far + (far >>> 1) + coarseness, ONE_BITS), largest),
    high = min(max(near + (near >>> 1) + coarseness, ONE_BITS), largest);
  return high - low < OCTAVE ? 1 << ((low + ((high - low) >> 1) - ONE_BITS) >> 23) : 0;
}

/**
 * As `placesAt` within one level, for `u` in bytes along a row and `v` in bytes down the rows. Both are rounded to the
 * nearest, and are within four million of 0.
 */
// @inline
export function placesInLevel(level: Ints, u: Floats, v: Floats, columnBits: Ints, rowBits: Ints): Ints {
  return addInts(level, or(and(bitsOf(plus(u, ROUNDER)), columnBits), and(bitsOf(plus(v, ROUNDER)), rowBits)));
}

/** For an image that is the same for all pixels. */
// @inline
export function readImage(image: usize, u: Floats, v: Floats, fineness: Ints): Ints {
  return texelsAt(splatInt(i32(image)), u, v, levelWidthAt(fineness, largestOf(image)), limitOf(image));
}

export function alphaOf(texels: Ints): Ints {
  return masked(shiftDown(texels, 8), 0xff);
}
