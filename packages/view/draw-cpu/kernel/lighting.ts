// The light that changes from pixel to pixel of a triangle outdoors: the sun's shadows, and street lamps.
import { LAMP_COUNT, LAMPS, LAMPS_MAX, LIVE_MAP, SHADOW_AXIS, STILL_MAP } from '../src/layout';
import { LEVEL_MAX } from './colormaps';
import {
  add,
  addInts,
  bitsOf,
  boxOf,
  div,
  dot,
  Floats,
  fromBits,
  gather,
  greater,
  Ints,
  isAnySet,
  laneBits,
  LANES,
  least,
  less,
  lesser,
  loadFloats,
  masked,
  most,
  mul,
  or,
  pick,
  plus,
  root,
  roundDown,
  ROUNDER,
  shiftUp,
  splat,
  splatAt,
  splatInt,
  storeFloats,
  sub,
  times,
  within,
} from './lanes';
import {
  atOrigin,
  cornerOf,
  enterRow,
  IN_LIVE_MAP,
  IN_STILL_MAP,
  LEVEL,
  NEARNESS,
  originX,
  originY,
  perColumn,
  perRow,
  setCorner,
  setPlane,
  SUN,
  valueAt,
} from './planes';
import { addressOf, along, rayAt, uniform, uniforms } from './uniforms';
import { alongPlaced, depthOf, pointOf } from './vertices';

/** Each is square, with a border that nothing is drawn on. A width of 0 means that there is none. */
let stillMap: usize = 0;
let stillWidth: f32 = 0;
let liveMap: usize = 0;
let liveWidth: f32 = 0;

/** A triangle whose box has sides of less than this, in all, takes the lamps' light at its corners alone. */
const SMALL_METERS: f32 = 2;
const SMALL_PER_METER: f32 = 0.1;
const POINTS: usize = memory.data(48, 16);
const AXES: usize = memory.data(48, 16);
const BOX: usize = memory.data(32, 16);

// What the triangle at hand is lit by. The lamps are a bit each.
let takesStill = false;
let takesLive = false;
let lamps: i32 = 0;
let normalX: f32 = 0;
let normalY: f32 = 0;
let normalZ: f32 = 0;

export function setShadowMaps(still: usize, stillPixels: f32, live: usize, livePixels: f32): void {
  stillMap = still;
  stillWidth = stillPixels;
  liveMap = live;
  liveWidth = livePixels;
}

// @inline
function reachesInto(axis: i32, width: f32, a: i32, b: i32, c: i32): bool {
  const first = alongPlaced(axis, a),
    second = alongPlaced(axis, b),
    third = alongPlaced(axis, c);
  const eye = uniform(axis + 3);
  return greater(greater(first, second), third) + eye > 0 && lesser(lesser(first, second), third) + eye < width;
}

/** Whether the triangle lies in a shadow map. If so, three slots get its planes there, a step off its surface. */
function enterMap(map: i32, width: f32, slot: i32, a: i32, b: i32, c: i32): bool {
  if (!reachesInto(map, width, a, b, c) || !reachesInto(map + SHADOW_AXIS, width, a, b, c)) return false;
  for (let i = 0; i < 3; i++) {
    const axis = map + i * SHADOW_AXIS;
    const shift = uniform(axis + 3) + along(axis + 4, normalX, normalY, normalZ);
    setPlane(
      slot + i,
      uniform(axis) + shift * perColumn(NEARNESS),
      uniform(axis + 1) + shift * perRow(NEARNESS),
      along(axis, f32(originX), f32(originY), 1) + shift * atOrigin(NEARNESS),
    );
  }
  return true;
}

// @inline
function lampValues(field: i32, lamp: i32): Floats {
  return loadFloats(addressOf(LAMPS + field * LAMPS_MAX + lamp));
}
function lampValue(field: i32, lamp: i32): Floats {
  return uniforms(LAMPS + field * LAMPS_MAX + lamp);
}

// @inline
function gapTo(axis: i32, lamp: i32): Floats {
  const place = lampValues(axis, lamp);
  return sub(place, least(splatAt(BOX + 16 + 4 * axis), most(splatAt(BOX + 4 * axis), place)));
}

/** Leaves the triangle's box in `BOX`. */
function findLamps(a: i32, b: i32, c: i32): i32 {
  for (let axis = 0; axis < 3; axis++) {
    store<f32>(POINTS + 4 * axis, pointOf(a, axis));
    store<f32>(POINTS + 4 * axis, pointOf(b, axis), 16);
    store<f32>(POINTS + 4 * axis, pointOf(c, axis), 32);
  }
  boxOf(BOX, POINTS, POINTS + 16, POINTS + 32);
  let found = 0;
  for (let lamp = 0; f32(lamp) < uniform(LAMP_COUNT); lamp += LANES) {
    const x = gapTo(0, lamp),
      y = gapTo(1, lamp),
      z = gapTo(2, lamp);
    found |= laneBits(less(dot(x, y, z, x, y, z), mul(lampValues(3, lamp), lampValues(3, lamp)))) << lamp;
  }
  return found;
}

/** Adds the lamps' light to the corners' `LEVEL`, with a corner in each lane. */
function lightCorners(): void {
  for (let axis = 0; axis < 3; axis++)
    for (let corner = 0; corner < 3; corner++)
      store<f32>(AXES + 16 * axis + 4 * corner, load<f32>(POINTS + 16 * corner + 4 * axis));
  for (let at = AXES; at < AXES + 12; at += 4 * LANES)
    storeFloats(at, lamplightAt(loadFloats(at), loadFloats(at + 16), loadFloats(at + 32)));
  for (let corner = 0; corner < 3; corner++)
    setCorner(corner, LEVEL, lesser(LEVEL_MAX, cornerOf(corner, LEVEL) + load<f32>(AXES + 4 * corner)));
  lamps = 0;
}

function sideOfBox(axis: i32): f32 {
  return load<f32>(BOX + 4 * axis, 16) - load<f32>(BOX + 4 * axis);
}

export function lightEvenly(): void {
  takesStill = takesLive = false;
  lamps = 0;
}

/** Call for each triangle outdoors, with the way that it faces. */
export function lightOutdoors(a: i32, b: i32, c: i32, x: f32, y: f32, z: f32, isSunlit: bool): void {
  normalX = x;
  normalY = y;
  normalZ = z;
  takesStill = isSunlit && stillWidth > 0 && enterMap(STILL_MAP, stillWidth, IN_STILL_MAP, a, b, c);
  takesLive = takesStill && liveWidth > 0 && enterMap(LIVE_MAP, liveWidth, IN_LIVE_MAP, a, b, c);
  lamps = uniform(LAMP_COUNT) > 0 ? findLamps(a, b, c) : 0;
  if (lamps !== 0 && sideOfBox(0) + sideOfBox(1) + sideOfBox(2) < SMALL_METERS + SMALL_PER_METER * depthOf(a))
    lightCorners();
}

/** Whether `levelAt` has more to do than read the `LEVEL`. */
export function isUnevenlyLit(): bool {
  return takesStill || lamps !== 0;
}

// @inline
export function enterLitRow(y: i32): void {
  if (takesStill) enterRow(IN_STILL_MAP, y);
  if (takesLive) enterRow(IN_LIVE_MAP, y);
}

/** Shaking the place by a texel gives a shadow a dithered edge. */
// @inline
function isShadowed(map: usize, width: f32, slot: i32, columns: Floats, depth: Floats, thresholds: Floats): Ints {
  const x = within(add(valueAt(slot, columns, depth), thresholds), 0, width - 1);
  const y = within(add(valueAt(slot + 1, columns, depth), thresholds), 0, width - 1);
  const texel = masked(bitsOf(plus(add(times(roundDown(y), width), roundDown(x)), ROUNDER)), 0x3fffff);
  return less(valueAt(slot + 2, columns, depth), fromBits(gather(addInts(splatInt(i32(map)), shiftUp(texel, 2)))));
}

function lamplightAt(east: Floats, north: Floats, up: Floats): Floats {
  let levels = splat(0);
  for (let left = lamps; left !== 0; left &= left - 1) {
    const lamp = ctz(left);
    const x = sub(lampValue(0, lamp), east),
      y = sub(lampValue(1, lamp), north),
      z = sub(lampValue(2, lamp), up);
    const squared = dot(x, y, z, x, y, z);
    if (!isAnySet(less(squared, mul(lampValue(3, lamp), lampValue(3, lamp))))) continue;
    const meters = root(squared),
      perMeter = div(splat(1), meters);
    const fade = most(splat(0), sub(splat(1), div(meters, lampValue(3, lamp))));
    const strength = mul(mul(lampValue(4, lamp), fade), least(splat(1), mul(perMeter, perMeter)));
    const facing = most(
      splat(0),
      plus(mul(dot(x, y, z, splat(normalX), splat(normalY), splat(normalZ)), perMeter), 0.5),
    );
    let light = mul(lampValue(5, lamp), least(splat(1), times(mul(strength, facing), 1 / 1.5)));
    // A spotlight fades over the outer part of its cone.
    if (uniform(LAMPS + 9 * LAMPS_MAX + lamp) >= -1) {
      const aside = mul(dot(x, y, z, lampValue(6, lamp), lampValue(7, lamp), lampValue(8, lamp)), perMeter);
      light = mul(light, within(div(times(add(aside, lampValue(9, lamp)), 2), plus(lampValue(9, lamp), -1)), 0, 1));
    }
    levels = add(levels, pick(less(squared, mul(lampValue(3, lamp), lampValue(3, lamp))), light, splat(0)));
  }
  return levels;
}

/** The row of the colormap, before it is dithered. */
// @inline
export function levelAt(columns: Floats, y: i32, depth: Floats, thresholds: Floats): Floats {
  let level = valueAt(LEVEL, columns, depth);
  if (takesStill) {
    let shadowed = isShadowed(stillMap, stillWidth, IN_STILL_MAP, columns, depth, thresholds);
    if (takesLive) shadowed = or(shadowed, isShadowed(liveMap, liveWidth, IN_LIVE_MAP, columns, depth, thresholds));
    level = pick(shadowed, sub(level, valueAt(SUN, columns, depth)), level);
  }
  if (lamps === 0) return level;
  const inPicture = plus(columns, f32(originX)),
    row = f32(y);
  const east = mul(rayAt(0, inPicture, row), depth),
    north = mul(rayAt(1, inPicture, row), depth);
  return least(splat(LEVEL_MAX), add(level, lamplightAt(east, north, mul(rayAt(2, inPicture, row), depth))));
}
