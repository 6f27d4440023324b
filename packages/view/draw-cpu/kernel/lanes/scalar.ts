// The functions of `simd.ts`, where they are described, for one lane.

export type Floats = f32;
export type Ints = i32;
export const LANES: i32 = 1;

export function laneNumbers(): Floats {
  return 0;
}
export function splat(value: f32): Floats {
  return value;
}
export function splatAt(address: usize): Floats {
  return load<f32>(address);
}
export function loadFloats(address: usize): Floats {
  return load<f32>(address);
}
export function storeFloats(address: usize, value: Floats): void {
  store<f32>(address, value);
}
export function add(a: Floats, b: Floats): Floats {
  return a + b;
}
export function sub(a: Floats, b: Floats): Floats {
  return a - b;
}
export function mul(a: Floats, b: Floats): Floats {
  return a * b;
}
export function div(a: Floats, b: Floats): Floats {
  return a / b;
}
export function least(a: Floats, b: Floats): Floats {
  return select<f32>(b, a, b < a);
}
export function most(a: Floats, b: Floats): Floats {
  return select<f32>(b, a, a < b);
}
export function roundDown(value: Floats): Floats {
  return floor<f32>(value);
}
export function root(value: Floats): Floats {
  return sqrt<f32>(value);
}
export function magnitude(value: Floats): Floats {
  return abs<f32>(value);
}
export function less(a: Floats, b: Floats): Ints {
  return -i32(a < b);
}
export function pick(mask: Ints, a: Floats, b: Floats): Floats {
  return select<f32>(a, b, mask !== 0);
}
export function bitsOf(value: Floats): Ints {
  return reinterpret<i32>(value);
}
export function fromBits(bits: Ints): Floats {
  return reinterpret<f32>(bits);
}
export function toFloats(value: Ints): Floats {
  return f32(value);
}

export function splatInt(value: i32): Ints {
  return value;
}
export function loadInts(address: usize): Ints {
  return load<i32>(address);
}
export function storeInts(address: usize, value: Ints): void {
  store<i32>(address, value);
}
export function addInts(a: Ints, b: Ints): Ints {
  return a + b;
}
export function subInts(a: Ints, b: Ints): Ints {
  return a - b;
}
export function mulInts(a: Ints, b: Ints): Ints {
  return a * b;
}
export function leastInt(a: Ints, b: Ints): Ints {
  return min(a, b);
}
export function mostInt(a: Ints, b: Ints): Ints {
  return max(a, b);
}
export function and(a: Ints, b: Ints): Ints {
  return a & b;
}
export function or(a: Ints, b: Ints): Ints {
  return a | b;
}
export function xor(a: Ints, b: Ints): Ints {
  return a ^ b;
}
export function shiftUp(value: Ints, bits: i32): Ints {
  return value << bits;
}
export function shiftDown(value: Ints, bits: i32): Ints {
  return value >>> bits;
}
export function lessInt(a: Ints, b: Ints): Ints {
  return -i32(a < b);
}
export function equal(a: Ints, b: Ints): Ints {
  return -i32(a === b);
}
export function pickInts(mask: Ints, a: Ints, b: Ints): Ints {
  return select<i32>(a, b, mask !== 0);
}
export function isAnySet(value: Ints): bool {
  return value !== 0;
}
export function areAllSet(value: Ints): bool {
  return value !== 0;
}
export function laneBits(mask: Ints): i32 {
  return mask & 1;
}
export function gather(addresses: Ints): Ints {
  return load<i32>(addresses);
}

export function lookUp(tables: Ints, addresses: Ints): Ints {
  return load<i32>(tables + 4 * load<u8>(addresses));
}

// @inline
export function modulate(color: Ints, redBlue: Ints, green: Ints): Ints {
  const red = ((color & 0xff) * (redBlue & 0xffff)) >>> 8;
  const blue = (((color >>> 16) & 0xff) * (redBlue >>> 16)) << 8;
  return (red & 0xff) | ((((color >>> 8) & 0xff) * green) & 0xff00) | (blue & 0xff0000);
}

// @inline
export function addColors(a: Ints, b: Ints): Ints {
  const lows = (a & 0x7f7f7f7f) + (b & 0x7f7f7f7f);
  const carries = ((a & b) | ((a | b) & lows)) & 0x808080;
  return (lows ^ ((a ^ b) & 0x80808080)) | ((carries << 1) - (carries >>> 7));
}

// @inline
function transformRow(out: usize, row: usize, x: f32, y: f32, z: f32, w: f32, keep: bool): void {
  const plane = load<f32>(row) * x + load<f32>(row, 16) * y;
  const sum = plane + (load<f32>(row, 32) * z + (w === 1 ? load<f32>(row, 48) : load<f32>(row, 48) * w));
  store<f32>(out, keep ? sum + load<f32>(out) : sum);
}

// @inline
export function transform(out: usize, matrix: usize, x: f32, y: f32, z: f32, w: f32, keep: bool): void {
  transformRow(out, matrix, x, y, z, w, keep);
  transformRow(out + 4, matrix + 4, x, y, z, w, keep);
  transformRow(out + 8, matrix + 8, x, y, z, w, keep);
  transformRow(out + 12, matrix + 12, x, y, z, w, keep);
}

// @inline
function projectAxis(out: usize, from: usize, bounds: usize, depth: f32): i32 {
  const place = load<f32>(from) / depth;
  store<f32>(out, place);
  return i32(load<f32>(bounds) < place) & i32(place < load<f32>(bounds, 16));
}

// @inline
export function project(out: usize, from: usize, bounds: usize): void {
  const depth = load<f32>(from, 12);
  const across = projectAxis(out, from, bounds, depth) & projectAxis(out + 4, from + 4, bounds + 4, depth);
  store<i32>(out, 1 ^ (across & projectAxis(out + 8, from + 8, bounds + 8, depth)), 12);
}

// @inline
function holdsLine(a: f32, b: f32, c: f32, bounds: usize): bool {
  return ceil<f32>(most(least(least(a, b), c), load<f32>(bounds))) < least(most(most(a, b), c), load<f32>(bounds, 16));
}

// @inline
export function holdsPixel(a: usize, b: usize, c: usize, bounds: usize): bool {
  return (
    holdsLine(load<f32>(a), load<f32>(b), load<f32>(c), bounds) &&
    holdsLine(load<f32>(a, 4), load<f32>(b, 4), load<f32>(c, 4), bounds + 4)
  );
}

// @inline
export function boxOf(out: usize, a: usize, b: usize, c: usize): void {
  for (let at: usize = 0; at < 12; at += 4) {
    store<f32>(out + at, least(least(load<f32>(a + at), load<f32>(b + at)), load<f32>(c + at)));
    store<f32>(out + at, most(most(load<f32>(a + at), load<f32>(b + at)), load<f32>(c + at)), 16);
  }
}
