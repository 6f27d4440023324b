// Arithmetic that is the same for any number of lanes.
import {
  add,
  addInts,
  and,
  bitsOf,
  Floats,
  Ints,
  least,
  modulate,
  most,
  mul,
  or,
  shiftUp,
  splat,
  splatInt,
  sub,
  subInts,
} from './simd';

/** Adding this to a float leaves the nearest integer in its low bits, which is much faster than converting it. */
export const ROUNDER: f32 = 12582912;

export function times(value: Floats, factor: f32): Floats {
  return mul(value, splat(factor));
}
export function plus(value: Floats, term: f32): Floats {
  return add(value, splat(term));
}
export function masked(value: Ints, bits: i32): Ints {
  return and(value, splatInt(bits));
}
export function within(value: Floats, low: f32, high: f32): Floats {
  return least(splat(high), most(splat(low), value));
}
export function mix(from: Floats, to: Floats, share: Floats): Floats {
  return add(from, mul(sub(to, from), share));
}
/** For a value from 0 to 511. */
export function rounded(value: Floats): Ints {
  return masked(bitsOf(plus(value, ROUNDER)), 0x1ff);
}

// @inline
export function dot(ax: Floats, ay: Floats, az: Floats, bx: Floats, by: Floats, bz: Floats): Floats {
  return add(add(mul(ax, bx), mul(ay, by)), mul(az, bz));
}

/** A share from 0 to 1, in 256ths. */
// @inline
export function partsOf(share: Floats): Ints {
  return rounded(times(within(share, 0, 1), 256));
}

// @inline
export function dim(color: Ints, parts: Ints): Ints {
  return modulate(color, or(parts, shiftUp(parts, 16)), parts);
}

// @inline
export function mixColors(from: Ints, to: Ints, parts: Ints): Ints {
  return addInts(dim(from, subInts(splatInt(256), parts)), dim(to, parts));
}

// @inline
function byteOf(share: Floats): Ints {
  return rounded(times(within(share, 0, 1), 255));
}

// @inline
export function colorOf(red: Floats, green: Floats, blue: Floats): Ints {
  return or(or(byteOf(red), shiftUp(byteOf(green), 8)), shiftUp(byteOf(blue), 16));
}

/** The built-in `min` and `max` are slow, for the sake of values that are not numbers. */
export function lesser(a: f32, b: f32): f32 {
  return b < a ? b : a;
}
export function greater(a: f32, b: f32): f32 {
  return a < b ? b : a;
}
export function clamp(value: f32, low: f32, high: f32): f32 {
  return lesser(high, greater(low, value));
}

/** For a whole number within four million of 0. */
export function wholeOf(value: f32): i32 {
  return reinterpret<i32>(value + ROUNDER) - reinterpret<i32>(ROUNDER);
}
