// Rock, sand, snow and earth over grass, whose shares blend from vertex to vertex. Each pixel takes one of them.
import {
  add,
  addColors,
  clamp,
  Floats,
  Ints,
  less,
  masked,
  modulate,
  mul,
  or,
  rounded,
  shiftDown,
  shiftUp,
  splat,
  splatInt,
  sub,
  times,
} from '../lanes';
import { FIRST_SPARE, setCorner, TINT, valueAt } from '../planes';

export const ROCK = 0;
export const SAND = 1;
export const SNOW = 2;
export const EARTH = 3;
/** The slots of their shares, and then that of the ground's height. */
const SHARES = FIRST_SPARE;
export const HEIGHT = SHARES + 4;
/** A tint is a colour whose channels are in 128ths, so that it can brighten too. */
export const UNTINTED = 0x808080;
/** A cover with no more than this share at any corner never shows. */
const SHARE_MIN: f32 = 0.2;

/** `parts` are 255ths, and `up` is the height of the normal. Returns the cover's bit, if it may show there. */
// @inline
export function setShare(corner: i32, cover: i32, parts: f32, up: f32): i32 {
  // Snow lies on rock too, unless that is steep.
  const share: f32 = (parts / 255) * (cover === SNOW ? clamp(4 * up - 2.2, 0, 1) : 1);
  setCorner(corner, SHARES + cover, share);
  return i32(share > SHARE_MIN) << cover;
}

/** Noise frays the border of a cover. Where its share is none or whole, it does nothing. */
// @inline
export function shows(cover: i32, covers: i32, fray: Floats, columns: Floats, depth: Floats): Ints {
  if ((covers & (1 << cover)) === 0) return splatInt(0);
  const share = valueAt(SHARES + cover, columns, depth);
  return less(splat(0.5), add(share, mul(times(mul(share, sub(splat(1), share)), cover === ROCK ? 4 : 2), fray)));
}

// @inline
export function tintOfCorners(columns: Floats, depth: Floats): Ints {
  const redBlue = or(rounded(valueAt(TINT, columns, depth)), shiftUp(rounded(valueAt(TINT + 2, columns, depth)), 16));
  return or(redBlue, shiftUp(rounded(valueAt(TINT + 1, columns, depth)), 8));
}

// @inline
export function brighten(color: Ints, tint: Ints): Ints {
  const half = modulate(color, masked(tint, 0xff00ff), masked(shiftDown(tint, 8), 0xff));
  return addColors(half, half);
}
