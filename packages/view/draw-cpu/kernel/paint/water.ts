// The surface of deep water. It is drawn over what lies under it, and lets that show where it is shallow.
import { GLITTER, SUN_DIRECTION, SUN_LEVELS, TERRAIN_LEVELS, WAVE_SHIFT, WAVES_IMAGE, WHITE } from '../../src/layout';
import { DAYLIGHT_MAP, LEVEL_MAX, lightTexels } from '../colormaps';
import {
  alphaOf,
  coarsenessOfTriangle,
  finenessAt,
  imageNumbered,
  readImage,
  repeated,
  TEXTURE_COLORS,
} from '../images';
import {
  add,
  and,
  clamp,
  div,
  dot,
  Floats,
  greater,
  Ints,
  isAnySet,
  LANES,
  least,
  less,
  loadFloats,
  loadInts,
  magnitude,
  masked,
  mixColors,
  modulate,
  most,
  mul,
  or,
  partsOf,
  pick,
  pickInts,
  plus,
  root,
  splat,
  splatInt,
  storeFloats,
  sub,
  times,
  toFloats,
  within,
} from '../lanes';
import { enterRow, NEARNESS, originX, planeAt, setCorner, spreadCorners, U, V, valueAt } from '../planes';
import {
  endColumnOf,
  endPixelOf,
  firstColumnsOf,
  firstPixelOf,
  nextColumns,
  rowOf,
  SPAN_BYTES,
  SPANS,
  spansEnd,
} from '../spans';
import { passesStencil, putColor, thresholdsAt, toNearness, usesStencil } from '../target';
import { isFlat, rayAt, uniform, uniforms } from '../uniforms';
import { CORNER, groundAt, layerNumbered } from './ground';
import { skyColor, sunwardOf } from './sky';

/** Red is lost first under water. These are 256ths of red and blue, and of green. */
const FILTER_RED_BLUE = 170 | (235 << 16);
const FILTER_GREEN = 228;
/** The bed does not show through this many metres. */
const DEEP_METERS: f32 = 5;
const FOAM_METERS: f32 = 0.09;
/** How nearly a facet must mirror the sun, to glint. Only one that the waves have tilted can. */
const GLINT_COSINE: f32 = 1.002;
export const FIRST_WATER_LAYER = 16;

/** The index of the water's colour, and the row of the light on it. */
let paint: i32 = 0;
let level: f32 = 0;

/** Every scale repeats a whole number of times in a chunk, so the waves run on across its borders. */
// @inline
function wavesAt(east: Floats, north: Floats, fineness: Ints, meters: f32, driftEast: f32, driftNorth: f32): Ints {
  const u = plus(times(east, 1 / meters), driftEast * uniform(WAVE_SHIFT));
  const v = plus(times(north, 1 / meters), driftNorth * uniform(WAVE_SHIFT));
  return readImage(imageNumbered(WAVES_IMAGE), u, v, repeated(fineness, 1 / meters));
}

// @inline
function slopeOf(first: Ints, second: Ints): Floats {
  return plus(times(add(toFloats(first), toFloats(second)), 1.0 / 255), -1);
}

/** Takes the water's colour from a layer of the terrain. Its smallest level is an image's mean colour. */
export function useWater(layer: i32): void {
  paint = load<u8>(layerNumbered(layer), 2);
  level = clamp(uniform(TERRAIN_LEVELS) + uniform(SUN_LEVELS) * greater(0, uniform(SUN_DIRECTION + 2)), 0, LEVEL_MAX);
}

/** The colour of the surface, over a bed of this colour that lies `sunk` metres under it. */
// @inline
export function floodAt(
  bed: Ints,
  sunk: Floats,
  east: Floats,
  north: Floats,
  fineness: Ints,
  columns: Floats,
  y: i32,
  thresholds: Floats,
): Ints {
  if (isFlat) return splatInt(load<i32>(TEXTURE_COLORS + 4 * paint));
  const swell = wavesAt(east, north, fineness, 48, 4, 3),
    chop = wavesAt(north, east, fineness, 12, -9, 14);
  const slopeX = slopeOf(masked(swell, 0xff), alphaOf(chop)),
    slopeY = slopeOf(alphaOf(swell), masked(chop, 0xff));
  const inPicture = plus(columns, f32(originX));
  const rayX = rayAt(0, inPicture, f32(y)),
    rayY = rayAt(1, inPicture, f32(y)),
    rayZ = rayAt(2, inPicture, f32(y));
  const scale = div(splat(1), root(dot(rayX, rayY, rayZ, rayX, rayY, rayZ)));
  const tilt = mul(add(mul(slopeX, rayX), mul(slopeY, rayY)), scale);
  const rise = within(sub(magnitude(mul(rayZ, scale)), times(tilt, 0.3)), 0, 1),
    glancing = sub(splat(1), rise);
  const sunward = sunwardOf(mul(rayX, scale), mul(rayY, scale), rise),
    sky = skyColor(plus(rise, 0.05), sunward);
  const foam = splatInt(load<i32>(DAYLIGHT_MAP + 1024 * i32(level) + 4 * WHITE));
  let color = lightTexels(
    splatInt(i32(DAYLIGHT_MAP)),
    splatInt(paint),
    add(times(plus(times(tilt, 0.2), 0.6), level), thresholds),
  );

  if (isAnySet(less(sunk, splat(DEEP_METERS)))) {
    const clearness = sub(splat(1), least(splat(1), times(sunk, 1 / DEEP_METERS)));
    const filtered = modulate(bed, splatInt(FILTER_RED_BLUE), splatInt(FILTER_GREEN));
    color = mixColors(color, filtered, partsOf(mul(mul(clearness, clearness), clearness)));
  }
  const cubed = mul(mul(glancing, glancing), glancing);
  color = mixColors(color, sky, partsOf(plus(mul(times(cubed, 0.72), plus(times(glancing, 0.6), 0.4)), 0.05)));
  // From below, the day shows in a window overhead.
  const isAbove = less(splat(0), rayZ);
  if (isAnySet(isAbove)) color = pickInts(isAbove, mixColors(sky, foam, partsOf(plus(times(rise, 1.3), -0.35))), color);
  const laps = less(add(sunk, times(slopeX, 0.25)), splat(FOAM_METERS));
  const glints = less(splat(GLINT_COSINE), mul(add(sunward, times(sub(slopeY, slopeX), 0.04)), uniforms(GLITTER)));
  return isAnySet(or(laps, glints)) ? mixColors(color, foam, masked(or(laps, glints), 170)) : color;
}

export function paintWater(a: i32, b: i32, c: i32): void {
  for (let corner = 0; corner < 3; corner++) {
    const vertex = groundAt(corner === 0 ? a : corner === 1 ? b : c);
    setCorner(corner, U, load<f32>(vertex));
    setCorner(corner, V, load<f32>(vertex, 4));
  }
  spreadCorners(4);
  useWater(load<u8>(groundAt(a) + CORNER + 2));
  const coarseness = splatInt(coarsenessOfTriangle()),
    isStencilled = usesStencil(),
    toDepths = toNearness;

  for (let span = SPANS; span < spansEnd; span += SPAN_BYTES) {
    const y = rowOf(span),
      end = endPixelOf(span),
      endColumn = endColumnOf(span);
    enterRow(NEARNESS, y);
    let columns = firstColumnsOf(span);
    for (let pixel = firstPixelOf(span); pixel < end; pixel += 4 * LANES, columns = nextColumns(columns)) {
      const nearness = planeAt(NEARNESS, columns),
        before = loadFloats(pixel + toDepths),
        old = loadInts(pixel);
      let covered = and(less(before, nearness), less(columns, endColumn));
      if (isStencilled) covered = and(covered, passesStencil(old));
      if (!isAnySet(covered)) continue;
      const depth = div(splat(1), nearness);
      const fall = magnitude(rayAt(2, plus(columns, f32(originX)), f32(y)));
      const sunk = mul(sub(div(splat(1), most(splat(1e-9), before)), depth), fall);
      const east = valueAt(U, columns, depth),
        north = valueAt(V, columns, depth);
      const color = floodAt(
        old,
        sunk,
        east,
        north,
        finenessAt(nearness, coarseness),
        columns,
        y,
        thresholdsAt(pixel, y),
      );
      storeFloats(pixel + toDepths, pick(covered, nearness, before));
      putColor(pixel, old, color, covered, isStencilled);
    }
  }
}
