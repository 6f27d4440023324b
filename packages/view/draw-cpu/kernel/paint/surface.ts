// Fills spans with one image, lit through a colormap and tinted: models, rooms, sprites and sketches.
import { lightPlaces } from '../colormaps';
import {
  alphaOf,
  coarsenessOfTriangle,
  finenessAt,
  hasHoles,
  largestOf,
  levelWidthAt,
  limitOf,
  placesAt,
  placesInLevel,
  steadyWidthOf,
} from '../images';
import {
  add,
  addColors,
  and,
  clamp,
  dim,
  div,
  Floats,
  gather,
  greater,
  Ints,
  isAnySet,
  LANES,
  less,
  lessInt,
  loadFloats,
  loadInts,
  magnitude,
  masked,
  modulate,
  mul,
  or,
  partsOf,
  pick,
  plus,
  roundDown,
  rounded,
  shiftUp,
  splat,
  splatInt,
  storeFloats,
  sub,
  times,
  toFloats,
  within,
} from '../lanes';
import { enterLitRow, isUnevenlyLit, levelAt } from '../lighting';
import {
  cornerOf,
  enterRow,
  farthestNearness,
  LEVEL,
  nearestNearness,
  NEARNESS,
  originX,
  planeAt,
  setCorner,
  spreadCorners,
  SUN,
  TINT,
  U,
  V,
  valueAt,
} from '../planes';
import {
  endColumnOf,
  endPixelOf,
  favor,
  firstColumnsOf,
  firstPixelOf,
  nextColumns,
  rowOf,
  SPAN_BYTES,
  SPANS,
  spansEnd,
} from '../spans';
import { passesStencil, putColor, thresholdsAt, toNearness, usesStencil } from '../target';
import { rayAt } from '../uniforms';

/** The bits of a vertex's flags that say how its image wraps along u. Those for v are twice these. */
export const CLAMPS_U = 16;
export const MIRRORS_U = 64;
/** A solid surface has a hole where its texel, with the alpha above the index, is no more than this. */
const CUTOFF = (102 << 8) - 1;
/** A level of 256 texels a side can be addressed exactly over this many repeats. */
const REPEATS_MAX: f32 = 24;
/** An image that does not repeat is read this far inside its edge. */
const EDGE: f32 = 0.002;
const UNTINTED = 256 | (256 << 16);

let image: usize = 0;
let wraps: i32 = 0;
let colormap: usize = 0;
let isTintSmooth = false;
let tintRedBlue: i32 = 0;
let tintGreen: i32 = 0;

export function setSurface(texture: usize, wrapFlags: i32, map: usize): void {
  image = texture;
  wraps = wrapFlags;
  colormap = map;
}

/** In 256ths, for the whole triangle. */
export function setTint(red: i32, green: i32, blue: i32): void {
  isTintSmooth = false;
  tintRedBlue = red | (blue << 16);
  tintGreen = green;
}

/** The corners have a `TINT` each. */
export function tintByCorners(): void {
  isTintSmooth = true;
}

// @inline
function wrap(along: Floats, flags: i32): Floats {
  if ((flags & MIRRORS_U) !== 0) along = magnitude(sub(along, times(roundDown(plus(times(along, 0.5), 0.5)), 2)));
  return (flags & (CLAMPS_U | MIRRORS_U)) !== 0 ? within(along, 0, 0.9999) : along;
}

// How the triangle at hand reads its image. They are kept here, since V8 would otherwise work them out for every pixel.
let isSteady = false;
let flags: i32 = 0;
let base = splatInt(0);
let coarseness = splatInt(0);
let largest = splatInt(0);
let limit = splatInt(0);
let columnBits = splatInt(0);
let rowBits = splatInt(0);

/** Scales the corners' `U` or `V` to bytes, from the repeat that the first lies in. */
// @inline
function scaleCorners(slot: i32, bytes: f32, wrapFlags: i32): void {
  const first = floor(cornerOf(0, slot));
  for (let corner = 0; corner < 3; corner++) {
    const own = cornerOf(corner, slot);
    setCorner(corner, slot, (wrapFlags === 0 ? own - first : clamp(own, EDGE, 1 - EDGE)) * bytes - 0.5);
  }
}

/** Whether the corners' `U` or `V` stay so near to one another, and within an image that does not repeat. */
// @inline
function isTame(slot: i32, wrapFlags: i32): bool {
  const first = cornerOf(0, slot),
    second = cornerOf(1, slot),
    third = cornerOf(2, slot);
  if (wrapFlags === 0) return abs(second - first) + abs(third - first) < REPEATS_MAX;
  return greater(greater(abs(first - 0.5), abs(second - 0.5)), abs(third - 0.5)) < 0.5 + EDGE;
}

/** Most triangles need only one level of their image, which is much quicker to read. */
function enterImage(): void {
  const own = coarsenessOfTriangle(),
    alongU = wraps & (CLAMPS_U | MIRRORS_U),
    alongV = (wraps >> 1) & (CLAMPS_U | MIRRORS_U);
  const width =
    isTame(U, alongU) && isTame(V, alongV) ? steadyWidthOf(image, farthestNearness, nearestNearness, own) : 0;
  isSteady = width !== 0;
  if (isSteady) {
    scaleCorners(U, f32(width) * 2, alongU);
    scaleCorners(V, f32(width) * f32(width) * 2, alongV);
    base = splatInt(i32(image) + 2 * width * width);
    columnBits = splatInt(2 * (width - 1));
    rowBits = splatInt(2 * width * (width - 1));
    return;
  }
  flags = wraps;
  base = splatInt(i32(image));
  coarseness = splatInt(own);
  largest = largestOf(image);
  limit = limitOf(image);
}

// @inline
function placesOf(columns: Floats, nearness: Floats, depth: Floats): Ints {
  let u = valueAt(U, columns, depth),
    v = valueAt(V, columns, depth);
  if (isSteady) return placesInLevel(base, u, v, columnBits, rowBits);
  if (flags !== 0) {
    u = wrap(u, flags);
    v = wrap(v, flags >> 1);
  }
  return placesAt(base, u, v, levelWidthAt(finenessAt(nearness, coarseness), largest), limit);
}

// @inline
function tintAt(color: Ints, columns: Floats, depth: Floats): Ints {
  const redBlue = or(rounded(valueAt(TINT, columns, depth)), shiftUp(rounded(valueAt(TINT + 2, columns, depth)), 16));
  return modulate(color, redBlue, rounded(valueAt(TINT + 1, columns, depth)));
}

/** The first three are constant in each use, so that the compiler makes a loop of its own for each. */
// @inline
function fill(isBlended: bool, isUneven: bool, isSmooth: bool, opacity: f32, cover: f32, isInSky: bool): void {
  const hasMore = isUneven || isSmooth;
  enterImage();
  spreadCorners(hasMore ? 8 : 4);
  const map = splatInt(i32(colormap)),
    isCutOut = isBlended || hasHoles(image);
  const isTinted = tintRedBlue !== UNTINTED || tintGreen !== 256,
    isStencilled = usesStencil();
  const redBlue = splatInt(tintRedBlue),
    green = splatInt(tintGreen),
    toDepths = toNearness;
  for (let span = SPANS; span < spansEnd; span += SPAN_BYTES) {
    const y = rowOf(span),
      end = endPixelOf(span),
      endColumn = endColumnOf(span);
    enterRow(NEARNESS, y);
    if (hasMore) enterRow(SUN, y);
    if (isUneven) enterLitRow(y);
    let columns = firstColumnsOf(span);
    for (let pixel = firstPixelOf(span); pixel < end; pixel += 4 * LANES, columns = nextColumns(columns)) {
      const nearness = planeAt(NEARNESS, columns),
        before = loadFloats(pixel + toDepths),
        old = loadInts(pixel);
      let covered = and(less(before, isBlended ? times(nearness, favor) : nearness), less(columns, endColumn));
      if (isStencilled) covered = and(covered, passesStencil(old));
      if (!isAnySet(covered)) continue;
      const depth = div(splat(1), nearness);
      const places = placesOf(columns, nearness, depth);
      let texels = places;
      if (isCutOut) {
        texels = gather(places);
        covered = and(covered, lessInt(splatInt(isBlended ? 0xff : CUTOFF), masked(texels, 0xffff)));
        if (!isAnySet(covered)) continue;
      }

      const thresholds = thresholdsAt(pixel, y);
      const level = isUneven ? levelAt(columns, y, depth, thresholds) : valueAt(LEVEL, columns, depth);
      let color = lightPlaces(map, places, add(level, thresholds));
      if (isSmooth) color = tintAt(color, columns, depth);
      else if (isTinted) color = modulate(color, redBlue, green);
      if (isBlended) {
        let share = times(toFloats(alphaOf(texels)), opacity / 255);
        // At the horizon the gradient shows through, in the colour that the farthest ground fades to.
        if (isInSky) share = mul(share, within(times(rayAt(2, plus(columns, f32(originX)), f32(y)), 14), 0, 1));
        color = addColors(dim(color, partsOf(share)), dim(old, partsOf(sub(splat(1), times(share, cover)))));
      } else storeFloats(pixel + toDepths, pick(covered, nearness, before));
      putColor(pixel, old, color, covered, isStencilled);
    }
  }
}

function fillPlain(): void {
  fill(false, false, false, 1, 1, false);
}
function fillUneven(): void {
  fill(false, true, false, 1, 1, false);
}
function fillSmooth(): void {
  fill(false, false, true, 1, 1, false);
}
function fillUnevenAndSmooth(): void {
  fill(false, true, true, 1, 1, false);
}

export function fillSolid(): void {
  if (isUnevenlyLit()) return isTintSmooth ? fillUnevenAndSmooth() : fillUneven();
  return isTintSmooth ? fillSmooth() : fillPlain();
}

/** `cover` is how much it hides of what is behind. At 0 it only adds light. */
export function fillBlended(opacity: f32, cover: f32, isInSky: bool): void {
  fill(true, isUnevenlyLit(), isTintSmooth, opacity, cover, isInSky);
}

/** Into a shadow map, which has no colours. */
export function fillCaster(): void {
  const isCutOut = hasHoles(image);
  if (isCutOut) {
    enterImage();
    spreadCorners(4);
  }
  for (let span = SPANS; span < spansEnd; span += SPAN_BYTES) {
    const end = endPixelOf(span),
      endColumn = endColumnOf(span);
    enterRow(NEARNESS, rowOf(span));
    let columns = firstColumnsOf(span);
    for (let pixel = firstPixelOf(span); pixel < end; pixel += 4 * LANES, columns = nextColumns(columns)) {
      const nearness = planeAt(NEARNESS, columns),
        before = loadFloats(pixel);
      let covered = and(less(before, nearness), less(columns, endColumn));
      if (isCutOut)
        covered = and(
          covered,
          lessInt(splatInt(CUTOFF), masked(gather(placesOf(columns, nearness, div(splat(1), nearness))), 0xffff)),
        );
      storeFloats(pixel, pick(covered, nearness, before));
    }
  }
}
