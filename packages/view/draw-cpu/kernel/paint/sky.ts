// Paints the sky where nothing has been drawn, and mixes its colour into everything else as fog.
import {
  CLOUD_COLORS,
  CLOUD_SHIFT,
  CLOUDS_IMAGE,
  DISC,
  FOG,
  GLOW,
  HORIZON,
  MIDDLE_HAZE,
  NIGHT,
  SIDE_MAX,
  STARS,
  SUN_DIRECTION,
  VEIL,
  ZENITH,
} from '../../src/layout';
import { imageNumbered, largestOf, limitOf, texelsAt } from '../images';
import {
  add,
  addColors,
  addInts,
  and,
  areAllSet,
  bitsOf,
  clamp,
  colorOf,
  dim,
  div,
  dot,
  equal,
  Floats,
  fromBits,
  gather,
  Ints,
  isAnySet,
  laneNumbers,
  LANES,
  less,
  lessInt,
  loadFloats,
  loadInts,
  masked,
  mix,
  mixColors,
  most,
  mul,
  mulInts,
  partsOf,
  pick,
  pickInts,
  plus,
  root,
  ROUNDER,
  shiftDown,
  shiftUp,
  splat,
  splatAt,
  splatInt,
  storeFloats,
  storeInts,
  sub,
  times,
  toFloats,
  within,
  xor,
} from '../lanes';
import {
  bottom,
  left,
  passesStencil,
  pixelAt,
  putColor,
  right,
  thresholdsAt,
  toNearness,
  top,
  usesStencil,
} from '../target';
import { addressOf, isFlat, rayAt, uniform, uniforms } from '../uniforms';

/** The cosine of the angle that the radius of the sun's disc spans. */
const DISC_COSINE: f32 = 0.99952;
/** Stars lie on a grid of this many cells to the sky's radius, and about this many in 65,536 cells have one. */
const STAR_CELLS: f32 = 330;
const STAR_ODDS = 160;

/** For a whole triangle at once. */
export function hazeAt(meters: f32): f32 {
  const haze = clamp((meters - uniform(FOG)) * uniform(FOG + 1), 0, 1);
  return 1 - (1 - haze) * (1 - clamp((meters - uniform(FOG + 2)) * uniform(FOG + 3), 0, 1));
}

// @inline
function channelOf(channel: i32, lowness: Floats, glow: Floats): Floats {
  return add(
    mix(uniforms(ZENITH + channel), uniforms(HORIZON + channel), lowness),
    mul(uniforms(GLOW + channel), glow),
  );
}

/** For a direction's height, and its dot product with the sun's. */
// @inline
export function skyColor(up: Floats, towardsSun: Floats): Ints {
  const down = sub(splat(1), most(splat(0), up)),
    squared = mul(down, down),
    lowness = mul(squared, squared);
  const half = most(splat(0), towardsSun),
    halfSquared = mul(half, half),
    sunward = mul(halfSquared, halfSquared);
  const glow = mul(sunward, add(times(lowness, 0.35), times(mul(sunward, sunward), 0.5)));
  return colorOf(channelOf(0, lowness, glow), channelOf(1, lowness, glow), channelOf(2, lowness, glow));
}

// @inline
export function sunwardOf(x: Floats, y: Floats, z: Floats): Floats {
  return dot(x, y, z, uniforms(SUN_DIRECTION), uniforms(SUN_DIRECTION + 1), uniforms(SUN_DIRECTION + 2));
}

// @inline
function cellOf(along: Floats, factor: i32): Ints {
  return mulInts(bitsOf(plus(times(along, STAR_CELLS), ROUNDER)), splatInt(factor));
}

// @inline
function starsAt(x: Floats, y: Floats, z: Floats): Floats {
  const seed = xor(xor(cellOf(x, 0x2c1b3c6d), cellOf(y, 0x297a2d39)), cellOf(z, 0x1b873593));
  const dice = mulInts(xor(seed, shiftDown(seed, 15)), splatInt(0x5bd1e995));
  const brightness = times(toFloats(masked(shiftDown(dice, 4), 0xff)), uniform(STARS) / 255);
  return pick(lessInt(shiftDown(dice, 16), splatInt(STAR_ODDS)), brightness, splat(0));
}

/** Adds our own sun or moon, stars and clouds. */
// @inline
function adorn(color: Ints, x: Floats, y: Floats, z: Floats, thresholds: Floats): Ints {
  const above = times(within(times(z, 5), 0, 1), 1 - uniform(VEIL));
  if (uniform(STARS) > 0) color = addColors(color, dim(splatInt(0xffffff), partsOf(mul(starsAt(x, y, z), above))));
  const inDisc = less(splat(DISC_COSINE), sunwardOf(x, y, z));
  if (isAnySet(inDisc))
    color = mixColors(
      color,
      splatInt(uniform(NIGHT) < 0.5 ? 0xe0faff : 0xffe3d9),
      and(inDisc, partsOf(uniforms(DISC))),
    );

  const image = imageNumbered(CLOUDS_IMAGE),
    width = fromBits(largestOf(image));
  const scale = div(splat(0.16), plus(most(splat(0), z), 0.12)),
    shake = div(thresholds, width);
  const u = add(add(mul(x, scale), uniforms(CLOUD_SHIFT)), shake),
    v = add(mul(y, scale), shake);
  const density = masked(texelsAt(splatInt(i32(image)), u, v, width, limitOf(image)), 0xff);
  const cloud = gather(addInts(splatInt(i32(addressOf(CLOUD_COLORS))), shiftUp(density, 2)));
  return mixColors(color, cloud, partsOf(mul(times(toFloats(shiftDown(cloud, 24)), 1.0 / 255), above)));
}

/** The sky changes so slowly that it is worked out once for a square of this many pixels a side. */
const BLOCK = 4;
const BLOCK_LIST_BYTES = SIDE_MAX + 16;
/** For each block of a row: the sky's colour, the horizon's, and the length of its ray, whole and along the level. */
const SKIES: usize = heap.alloc(4 * BLOCK_LIST_BYTES);
const HORIZONS: usize = SKIES + BLOCK_LIST_BYTES;
const LENGTHS: usize = HORIZONS + BLOCK_LIST_BYTES;
const LEVEL_LENGTHS: usize = LENGTHS + BLOCK_LIST_BYTES;

/** A block's entries are as many bytes into each list as its first column. */
function fillBlocks(y: i32): void {
  const row = f32(y & -BLOCK) + 1.5;
  for (let x = left & -BLOCK; x < right; x += BLOCK * LANES) {
    const columns = plus(times(laneNumbers(), f32(BLOCK)), f32(x) + 1.5);
    const east = rayAt(0, columns, row),
      north = rayAt(1, columns, row),
      up = rayAt(2, columns, row);
    const level = add(mul(east, east), mul(north, north)),
      length = root(add(level, mul(up, up))),
      levelLength = root(level);
    storeInts(SKIES + x, skyColor(div(up, length), div(sunwardOf(east, north, up), length)));
    storeInts(HORIZONS + x, skyColor(splat(0), div(sunwardOf(east, north, splat(0)), plus(levelLength, 1e-6))));
    storeFloats(LENGTHS + x, length);
    storeFloats(LEVEL_LENGTHS + x, levelLength);
  }
}

// @inline
function fogOver(old: Ints, block: i32, nearness: Floats): Ints {
  const depth = div(splat(1), most(splat(1e-9), nearness));
  const haze = within(mul(sub(mul(splatAt(LENGTHS + block), depth), uniforms(FOG)), uniforms(FOG + 1)), 0, 1);
  const hazy = mixColors(
    old,
    splatInt(load<i32>(HORIZONS + block)),
    partsOf(add(haze, mul(mul(haze, uniforms(MIDDLE_HAZE)), sub(splat(1), haze)))),
  );
  // At the end of the view things take the colour of the sky behind them, so that none is seen to appear.
  const ending = within(
    mul(sub(mul(splatAt(LEVEL_LENGTHS + block), depth), uniforms(FOG + 2)), uniforms(FOG + 3)),
    0,
    1,
  );
  if (!isAnySet(less(splat(0), ending))) return hazy;
  return mixColors(
    hazy,
    splatInt(load<i32>(SKIES + block)),
    partsOf(mul(mul(ending, ending), sub(splat(3), add(ending, ending)))),
  );
}

/** `clearNearness` is that beyond which no pixel has any fog. */
export function drawSky(isOurOwn: bool, clearNearness: f32): void {
  const isStencilled = usesStencil(),
    first = left & -BLOCK,
    limit = splat(isFlat ? f32.MIN_NORMAL_VALUE : clearNearness);
  let filledRow = -1;
  for (let y = top; y < bottom; y++) {
    let columns = plus(laneNumbers(), f32(first));
    for (
      let x = first, pixel = pixelAt(x, y);
      x < right;
      x += LANES, pixel += 4 * LANES, columns = plus(columns, f32(LANES))
    ) {
      const nearness = loadFloats(pixel + toNearness);
      let covered = less(nearness, limit);
      if (!isAnySet(covered)) continue;
      const old = loadInts(pixel),
        block = x & -BLOCK;
      covered = and(covered, and(less(splat(f32(left) - 0.5), columns), less(columns, splat(f32(right)))));
      if (isStencilled) covered = and(covered, passesStencil(old));
      if (!isAnySet(covered)) continue;
      if (filledRow !== (y & -BLOCK)) fillBlocks((filledRow = y & -BLOCK));

      const isSky = equal(bitsOf(nearness), splatInt(0));
      let color = splatInt(load<i32>(SKIES + block));
      if (isOurOwn && isAnySet(isSky)) {
        const row = f32(y),
          east = rayAt(0, columns, row),
          north = rayAt(1, columns, row),
          up = rayAt(2, columns, row);
        const scale = div(splat(1), root(dot(east, north, up, east, north, up)));
        color = adorn(color, mul(east, scale), mul(north, scale), mul(up, scale), thresholdsAt(pixel, y));
      }
      if (!areAllSet(isSky)) color = pickInts(isSky, color, fogOver(old, block, nearness));
      putColor(pixel, old, color, covered, isStencilled);
    }
  }
}
