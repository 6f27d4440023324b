// Paints the sky where nothing has been drawn, and mixes its colour into everything else as fog.
import {
  CLOUD_COLORS,
  CLOUD_SHIFT,
  CLOUDS_IMAGE,
  DISC,
  FOG,
  GLOW,
  HORIZON,
  NIGHT,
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
  or,
  partsOf,
  pick,
  plus,
  root,
  ROUNDER,
  shiftDown,
  shiftUp,
  splat,
  splatInt,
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

/** `clearNearness` is that beyond which no pixel has any fog. */
export function drawSky(isOurOwn: bool, clearNearness: f32): void {
  const isStencilled = usesStencil(),
    endColumn = splat(f32(right));
  for (let y = top; y < bottom; y++) {
    const row = f32(y),
      end = pixelAt(right, y);
    let columns = plus(laneNumbers(), f32(left));
    for (let pixel = pixelAt(left, y); pixel < end; pixel += 4 * LANES, columns = plus(columns, f32(LANES))) {
      const nearness = loadFloats(pixel + toNearness),
        old = loadInts(pixel);
      const isSky = equal(bitsOf(nearness), splatInt(0));
      let covered = and(isFlat ? isSky : or(isSky, less(nearness, splat(clearNearness))), less(columns, endColumn));
      if (isStencilled) covered = and(covered, passesStencil(old));
      if (!isAnySet(covered)) continue;

      const east = rayAt(0, columns, row),
        north = rayAt(1, columns, row),
        up = rayAt(2, columns, row);
      const level = add(mul(east, east), mul(north, north)),
        length = root(add(level, mul(up, up)));
      const scale = div(splat(1), length),
        depth = div(splat(1), most(splat(1e-9), nearness));
      const haze = within(mul(sub(mul(length, depth), uniforms(FOG)), uniforms(FOG + 1)), 0, 1);
      // At the end of the view things take the colour of the sky behind them, so that none is seen to appear.
      const ending = within(mul(sub(mul(root(level), depth), uniforms(FOG + 2)), uniforms(FOG + 3)), 0, 1);
      const faded = pick(isSky, splat(1), mul(mul(ending, ending), sub(splat(3), add(ending, ending))));
      const x = mul(east, scale),
        z = mul(mul(up, scale), faded);
      let color = skyColor(z, sunwardOf(x, mul(north, scale), z));
      if (isOurOwn && isAnySet(isSky)) {
        const adorned = adorn(color, x, mul(north, scale), z, thresholdsAt(pixel, y));
        color = xor(color, and(isSky, xor(color, adorned)));
      }
      putColor(pixel, old, mixColors(old, color, partsOf(mix(haze, splat(1), faded))), covered, isStencilled);
    }
  }
}
