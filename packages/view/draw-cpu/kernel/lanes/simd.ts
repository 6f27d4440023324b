// The kernel is written once, for values that have a lane for each of several neighbouring pixels. Here there are four
// lanes. `scalar.ts` has the same functions for one lane, and gives the same bits.

export type Floats = v128;
/** Also masks, whose lanes are all ones or all zeros, and colours, with red in the lowest byte. */
export type Ints = v128;
export const LANES: i32 = 4;

export function laneNumbers(): Floats {
  return f32x4(0, 1, 2, 3);
}
export function splat(value: f32): Floats {
  return f32x4.splat(value);
}
export function splatAt(address: usize): Floats {
  return v128.load32_splat(address);
}
export function loadFloats(address: usize): Floats {
  return v128.load(address);
}
export function storeFloats(address: usize, value: Floats): void {
  v128.store(address, value);
}
export function add(a: Floats, b: Floats): Floats {
  return f32x4.add(a, b);
}
export function sub(a: Floats, b: Floats): Floats {
  return f32x4.sub(a, b);
}
export function mul(a: Floats, b: Floats): Floats {
  return f32x4.mul(a, b);
}
export function div(a: Floats, b: Floats): Floats {
  return f32x4.div(a, b);
}
/** If either is not a number, these two give `a`. */
export function least(a: Floats, b: Floats): Floats {
  return f32x4.pmin(a, b);
}
export function most(a: Floats, b: Floats): Floats {
  return f32x4.pmax(a, b);
}
export function roundDown(value: Floats): Floats {
  return f32x4.floor(value);
}
export function root(value: Floats): Floats {
  return f32x4.sqrt(value);
}
export function magnitude(value: Floats): Floats {
  return f32x4.abs(value);
}
export function less(a: Floats, b: Floats): Ints {
  return f32x4.lt(a, b);
}
export function pick(mask: Ints, a: Floats, b: Floats): Floats {
  return v128.bitselect(a, b, mask);
}
export function bitsOf(value: Floats): Ints {
  return value;
}
export function fromBits(bits: Ints): Floats {
  return bits;
}
export function toFloats(value: Ints): Floats {
  return f32x4.convert_i32x4_s(value);
}

export function splatInt(value: i32): Ints {
  return i32x4.splat(value);
}
export function loadInts(address: usize): Ints {
  return v128.load(address);
}
export function storeInts(address: usize, value: Ints): void {
  v128.store(address, value);
}
export function addInts(a: Ints, b: Ints): Ints {
  return i32x4.add(a, b);
}
export function subInts(a: Ints, b: Ints): Ints {
  return i32x4.sub(a, b);
}
export function mulInts(a: Ints, b: Ints): Ints {
  return i32x4.mul(a, b);
}
export function leastInt(a: Ints, b: Ints): Ints {
  return i32x4.min_s(a, b);
}
export function mostInt(a: Ints, b: Ints): Ints {
  return i32x4.max_s(a, b);
}
export function and(a: Ints, b: Ints): Ints {
  return v128.and(a, b);
}
export function or(a: Ints, b: Ints): Ints {
  return v128.or(a, b);
}
export function xor(a: Ints, b: Ints): Ints {
  return v128.xor(a, b);
}
export function shiftUp(value: Ints, bits: i32): Ints {
  return i32x4.shl(value, bits);
}
export function shiftDown(value: Ints, bits: i32): Ints {
  return i32x4.shr_u(value, bits);
}
export function lessInt(a: Ints, b: Ints): Ints {
  return i32x4.lt_s(a, b);
}
export function equal(a: Ints, b: Ints): Ints {
  return i32x4.eq(a, b);
}
export function pickInts(mask: Ints, a: Ints, b: Ints): Ints {
  return v128.bitselect(a, b, mask);
}
export function isAnySet(value: Ints): bool {
  return v128.any_true(value);
}
export function areAllSet(value: Ints): bool {
  return i32x4.all_true(value);
}
/** A bit for each lane of a mask. */
export function laneBits(mask: Ints): i32 {
  return i32x4.bitmask(mask);
}

/** Lanes come out of memory sooner than out of a register. */
const ADDRESSES: usize = memory.data(32, 16);

/** The 32 bits at each lane's address. */
// @inline
export function gather(addresses: Ints): Ints {
  v128.store(ADDRESSES, addresses);
  const pair = v128.load32_lane(load<usize>(ADDRESSES, 4), v128.load32_zero(load<usize>(ADDRESSES)), 1);
  return v128.load32_lane(load<usize>(ADDRESSES, 12), v128.load32_lane(load<usize>(ADDRESSES, 8), pair, 2), 3);
}

// @inline
function entryOf(lane: usize): usize {
  return load<usize>(ADDRESSES + 4 * lane, 16) + 4 * load<u8>(load<usize>(ADDRESSES + 4 * lane));
}

/** The entry of each lane's table, of 32 bits, that the byte at its address names. It is quicker than two gathers. */
// @inline
export function lookUp(tables: Ints, addresses: Ints): Ints {
  v128.store(ADDRESSES, addresses);
  v128.store(ADDRESSES, tables, 16);
  const pair = v128.load32_lane(entryOf(1), v128.load32_zero(entryOf(0)), 1);
  return v128.load32_lane(entryOf(3), v128.load32_lane(entryOf(2), pair, 2), 3);
}

/** Multiplies a colour by 256ths, of which `redBlue` has red's in its lower half. The top byte becomes 0. */
// @inline
export function modulate(color: Ints, redBlue: Ints, green: Ints): Ints {
  const lows = i32x4.splat(0x00ff00ff);
  const outer = i16x8.shr_u(i16x8.mul(v128.and(color, lows), redBlue), 8);
  return v128.or(outer, v128.andnot(i16x8.mul(i16x8.shr_u(color, 8), green), lows));
}

/** Each of red, green and blue stops at 255. The top bytes must not add up to more. */
export function addColors(a: Ints, b: Ints): Ints {
  return i8x16.add_sat_u(a, b);
}

// The rest work on one vertex at a time, as four floats in memory.

/** `out = matrix × (x, y, z, w) + keep × out`, for a column-major matrix. */
// @inline
export function transform(out: usize, matrix: usize, x: f32, y: f32, z: f32, w: f32, keep: bool): void {
  const plane = add(mul(v128.load(matrix), splat(x)), mul(v128.load(matrix, 16), splat(y)));
  const last = w === 1 ? v128.load(matrix, 48) : mul(v128.load(matrix, 48), splat(w));
  const sum = add(plane, add(mul(v128.load(matrix, 32), splat(z)), last));
  v128.store(out, keep ? add(sum, v128.load(out)) : sum);
}

/** Divides the four at `from` by their last. In place of that last, `out` gets 0 if the rest are within two corners. */
// @inline
export function project(out: usize, from: usize, bounds: usize): void {
  const whole = v128.load(from);
  const place = div(whole, v128.shuffle<f32>(whole, whole, 3, 3, 3, 3));
  const inside = v128.and(less(v128.load(bounds), place), less(place, v128.load(bounds, 16)));
  v128.store(out, place);
  store<i32>(out, i32(!i32x4.all_true(inside)), 12);
}

/** Whether the box around three places has a pixel in it that is also within two corners. */
// @inline
export function holdsPixel(a: usize, b: usize, c: usize, bounds: usize): bool {
  const first = v128.load(a),
    second = v128.load(b),
    third = v128.load(c);
  const low = f32x4.ceil(most(least(least(first, second), third), v128.load(bounds)));
  const high = least(most(most(first, second), third), v128.load(bounds, 16));
  return (i32x4.bitmask(less(low, high)) & 3) === 3;
}

/** Writes the least and the greatest corner of the box around three places. */
// @inline
export function boxOf(out: usize, a: usize, b: usize, c: usize): void {
  v128.store(out, least(least(v128.load(a), v128.load(b)), v128.load(c)));
  v128.store(out, most(most(v128.load(a), v128.load(b)), v128.load(c)), 16);
}
