// Carries values from a triangle's corners to its pixels. A value times the nearness is a plane over the picture, so
// dividing by the nearness corrects it for perspective.
import { add, Floats, LANES, loadFloats, mul, splat, splatAt, storeFloats, sub, times } from './lanes';

// A plane's slot. A painter may give those from `FIRST_SPARE` on any meaning.
export const NEARNESS = 0;
export const U = 1;
export const V = 2;
/** The row of the colormap, and how much of that a shadow takes away. */
export const LEVEL = 3;
export const SUN = 4;
/** Red, green and blue, in 256ths. */
export const TINT = 5;
export const FIRST_SPARE = 8;
/** Three each, for the place in each shadow map. */
export const IN_STILL_MAP = 20;
export const IN_LIVE_MAP = 24;
const SLOT_BYTES = 4 * 28;

const CORNERS: usize = memory.data(3 * SLOT_BYTES, 16);
const PER_COLUMN: usize = memory.data(SLOT_BYTES, 16);
const PER_ROW: usize = memory.data(SLOT_BYTES, 16);
const AT_ORIGIN: usize = memory.data(SLOT_BYTES, 16);
const IN_ROW: usize = memory.data(SLOT_BYTES, 16);

/**
 * What the triangle makes of any values: the planes of the first corner's, of the second's less the first's, and of the
 * third's less the first's. Then what each corner's is multiplied by.
 */
export const BASIS: usize = memory.data(48, 16);
/** The pixel that planes count from. It is near the triangle, for precision. */
export let originX: i32 = 0;
export let originY: i32 = 0;
/** The share of the triangle that one pixel covers at a nearness of 1, times a half. */
export let density: f32 = 0;

/** The range of its nearness. */
export let farthestNearness: f32 = 0;
export let nearestNearness: f32 = 0;

export function setRange(farthest: f32, nearest: f32): void {
  farthestNearness = farthest;
  nearestNearness = nearest;
}

export function setOrigin(x: i32, y: i32, sharePerPixel: f32): void {
  originX = x;
  originY = y;
  density = sharePerPixel;
}

export function setCorner(corner: i32, slot: i32, value: f32): void {
  store<f32>(CORNERS + corner * SLOT_BYTES + 4 * slot, value);
}
export function cornerOf(corner: i32, slot: i32): f32 {
  return load<f32>(CORNERS + corner * SLOT_BYTES + 4 * slot);
}
export function perColumn(slot: i32): f32 {
  return load<f32>(PER_COLUMN + 4 * slot);
}
export function perRow(slot: i32): f32 {
  return load<f32>(PER_ROW + 4 * slot);
}
export function atOrigin(slot: i32): f32 {
  return load<f32>(AT_ORIGIN + 4 * slot);
}

// @inline
export function setPlane(slot: i32, a: f32, b: f32, c: f32): void {
  store<f32>(PER_COLUMN + 4 * slot, a);
  store<f32>(PER_ROW + 4 * slot, b);
  store<f32>(AT_ORIGIN + 4 * slot, c);
}

// @inline
function combine(term: usize, first: Floats, second: Floats, third: Floats): Floats {
  const sides = add(mul(second, splatAt(term + 12)), mul(third, splatAt(term + 24)));
  return add(mul(first, splatAt(term)), sides);
}

/** Makes the planes of the first `slots`, a multiple of 4, from their corners. The nearness already has its own. */
// @inline
export function spreadCorners(slots: i32): void {
  const a = perColumn(NEARNESS),
    b = perRow(NEARNESS),
    c = atOrigin(NEARNESS);
  for (let at = 0; at < 4 * slots; at += 4 * LANES) {
    const first = mul(loadFloats(CORNERS + at), splatAt(BASIS + 36));
    const second = sub(mul(loadFloats(CORNERS + SLOT_BYTES + at), splatAt(BASIS + 40)), first);
    const third = sub(mul(loadFloats(CORNERS + 2 * SLOT_BYTES + at), splatAt(BASIS + 44)), first);
    storeFloats(PER_COLUMN + at, combine(BASIS, first, second, third));
    storeFloats(PER_ROW + at, combine(BASIS + 4, first, second, third));
    storeFloats(AT_ORIGIN + at, combine(BASIS + 8, first, second, third));
  }
  setPlane(NEARNESS, a, b, c);
}

/** Prepares four slots, from `first`, for `valueAt` in a row. */
// @inline
export function enterRow(first: i32, y: i32): void {
  const rows = splat(f32(y - originY));
  for (let at = 4 * first; at < 4 * first + 16; at += 4 * LANES)
    storeFloats(IN_ROW + at, add(mul(loadFloats(PER_ROW + at), rows), loadFloats(AT_ORIGIN + at)));
}

/** A plane in the row that was entered. `columns` count from the origin. */
// @inline
export function planeAt(slot: i32, columns: Floats): Floats {
  return add(mul(splatAt(PER_COLUMN + 4 * slot), columns), splatAt(IN_ROW + 4 * slot));
}

// @inline
export function valueAt(slot: i32, columns: Floats, depth: Floats): Floats {
  return mul(planeAt(slot, columns), depth);
}

/** The nearness in any row, to the bit as `planeAt` gives it. */
// @inline
export function nearnessAt(columns: Floats, y: i32): Floats {
  return add(times(columns, perColumn(NEARNESS)), splat(perRow(NEARNESS) * f32(y - originY) + atOrigin(NEARNESS)));
}
