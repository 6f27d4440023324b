// What is drawn into: a strip of the picture, or a shadow map. The centre of the pixel in column x and row y is at (x, y).
// A pixel has 32 bits for its colour, with the stencil as their top byte, and a float for its nearness, which is 0 for
// what is infinitely far.
import { and, equal, Floats, Ints, loadFloats, or, pickInts, splatInt, storeInts, xor } from './lanes';

/** Where the pixel at (0, 0) would be. */
export let origin: usize = 0;
export let rowBytes: i32 = 0;
/** From a pixel's colour to its nearness. A shadow map has no colours, and so 0. */
export let toNearness: usize = 0;
/** The columns and rows that may change. The last of each is just beyond them. */
export let left: i32 = 0;
export let right: i32 = 0;
export let top: i32 = 0;
export let bottom: i32 = 0;
/** The same as two corners, of four floats each. */
export const SCISSOR: usize = memory.data(32, 16);
/** A vertex needs no clipping while its column, row and nearness are within these two corners. */
export const GUARD: usize = memory.data(32, 16);

const STENCIL_SHIFT = 24;
const COLOR_BITS = 0xffffff;
let stencilValue: i32 = 0;
let stencilTest: i32 = 0;
let stencilWrite: i32 = 0;

/** `width` and `height` are the whole picture's, so that every strip of it clips a triangle in the same places. */
export function setTarget(first: usize, bytesPerRow: i32, bytesToNearness: usize, width: f32, height: f32): void {
  origin = first;
  rowBytes = bytesPerRow;
  toNearness = bytesToNearness;
  store<f32>(GUARD, -width);
  store<f32>(GUARD, -height, 4);
  store<f32>(GUARD, 2 * width, 16);
  store<f32>(GUARD, 2 * height, 20);
  store<f32>(GUARD, 2, 28);
}

export function setNearnessMax(nearness: f32): void {
  store<f32>(GUARD, nearness, 24);
}

export function setMask(x: i32, y: i32, endX: i32, endY: i32, value: i32, test: i32, write: i32): void {
  left = x;
  top = y;
  right = endX;
  bottom = endY;
  store<f32>(SCISSOR, f32(x));
  store<f32>(SCISSOR, f32(y), 4);
  store<f32>(SCISSOR, f32(endX), 16);
  store<f32>(SCISSOR, f32(endY), 20);
  stencilValue = value << STENCIL_SHIFT;
  stencilTest = test << STENCIL_SHIFT;
  stencilWrite = write << STENCIL_SHIFT;
}

export function pixelAt(x: i32, y: i32): usize {
  return origin + y * rowBytes + 4 * x;
}
export function usesStencil(): bool {
  return (stencilTest | stencilWrite) !== 0;
}

// @inline
export function passesStencil(old: Ints): Ints {
  return equal(and(xor(old, splatInt(stencilValue)), splatInt(stencilTest)), splatInt(0));
}

/** `color` must have 0 for its top byte. */
// @inline
export function putColor(pixel: usize, old: Ints, color: Ints, covered: Ints, isStencilled: bool): void {
  const kept = isStencilled
    ? or(and(old, splatInt(~(COLOR_BITS | stencilWrite))), splatInt(stencilValue & stencilWrite))
    : and(old, splatInt(~COLOR_BITS));
  storeInts(pixel, pickInts(covered, or(color, kept), old));
}

/** Each row of Bayer's matrix comes twice, so that four neighbours can be read from any column. */
export const BAYER: usize = memory.data<i32>(
  [0, 8, 2, 10, 0, 8, 2, 10, 12, 4, 14, 6, 12, 4, 14, 6, 3, 11, 1, 9, 3, 11, 1, 9, 15, 7, 13, 5, 15, 7, 13, 5],
  16,
);
const THRESHOLDS: usize = memory.data(128, 16);
for (let at: usize = 0; at < 128; at += 4) store<f32>(THRESHOLDS + at, (f32(load<i32>(BAYER + at)) + 0.5) / 16);

/** Where pixels are in the matrix. Rows start at multiples of 16 bytes, and strips at multiples of 4 columns. */
export function placeInMatrix(pixel: usize, y: i32): usize {
  return ((y & 3) << 5) + (pixel & 15);
}
/** Between 0 and 1. */
export function thresholdsAt(pixel: usize, y: i32): Floats {
  return loadFloats(THRESHOLDS + placeInMatrix(pixel, y));
}
