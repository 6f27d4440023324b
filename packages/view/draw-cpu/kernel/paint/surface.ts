// Fills spans with one image, lit through a colormap and tinted: models, rooms, sprites and sketches.
import { lightTexels } from '../colormaps';
import { alphaOf, coarsenessOfTriangle, finenessAt, largestOf, levelWidthAt, limitOf, texelsAt } from '../images';
import {
  add,
  addColors,
  and,
  dim,
  div,
  Floats,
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
import { enterRow, LEVEL, NEARNESS, originX, planeAt, spreadCorners, SUN, TINT, U, V, valueAt } from '../planes';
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
  if ((flags & MIRRORS_U) != 0) along = magnitude(sub(along, times(roundDown(plus(times(along, 0.5), 0.5)), 2)));
  return (flags & (CLAMPS_U | MIRRORS_U)) != 0 ? within(along, 0, 0.9999) : along;
}

// @inline
function readTexels(
  columns: Floats,
  nearness: Floats,
  depth: Floats,
  base: Ints,
  coarseness: Ints,
  largest: Ints,
  limit: Ints,
  flags: i32,
): Ints {
  let u = valueAt(U, columns, depth),
    v = valueAt(V, columns, depth);
  if (flags != 0) {
    u = wrap(u, flags);
    v = wrap(v, flags >> 1);
  }
  return texelsAt(base, u, v, levelWidthAt(finenessAt(nearness, coarseness), largest), limit);
}

// @inline
export function tintAt(color: Ints, columns: Floats, depth: Floats): Ints {
  const redBlue = or(rounded(valueAt(TINT, columns, depth)), shiftUp(rounded(valueAt(TINT + 2, columns, depth)), 16));
  return modulate(color, redBlue, rounded(valueAt(TINT + 1, columns, depth)));
}

/** The first three are constant in each use, so that the compiler makes a loop of its own for each. */
// @inline
function fill(isBlended: bool, isUneven: bool, isSmooth: bool, opacity: f32, cover: f32, isInSky: bool): void {
  const hasMore = isUneven || isSmooth;
  spreadCorners(hasMore ? 8 : 4);
  const base = splatInt(i32(image)),
    largest = largestOf(image),
    limit = limitOf(image),
    flags = wraps;
  const coarseness = splatInt(coarsenessOfTriangle()),
    map = splatInt(i32(colormap));
  const isTinted = tintRedBlue != UNTINTED || tintGreen != 256,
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
      const texels = readTexels(columns, nearness, depth, base, coarseness, largest, limit, flags);
      covered = and(covered, lessInt(splatInt(isBlended ? 0xff : CUTOFF), masked(texels, 0xffff)));
      if (!isAnySet(covered)) continue;

      const thresholds = thresholdsAt(pixel, y);
      const level = isUneven ? levelAt(columns, y, depth, thresholds) : valueAt(LEVEL, columns, depth);
      let color = lightTexels(map, texels, add(level, thresholds));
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
  if (!isUnevenlyLit()) isTintSmooth ? fillSmooth() : fillPlain();
  else isTintSmooth ? fillUnevenAndSmooth() : fillUneven();
}

/** `cover` is how much it hides of what is behind. At 0 it only adds light. */
export function fillBlended(opacity: f32, cover: f32, isInSky: bool): void {
  fill(true, isUnevenlyLit(), isTintSmooth, opacity, cover, isInSky);
}

/** Into a shadow map, which has no colours. */
export function fillCaster(): void {
  spreadCorners(4);
  const base = splatInt(i32(image)),
    largest = largestOf(image),
    limit = limitOf(image);
  const coarseness = splatInt(coarsenessOfTriangle());
  for (let span = SPANS; span < spansEnd; span += SPAN_BYTES) {
    const end = endPixelOf(span),
      endColumn = endColumnOf(span);
    enterRow(NEARNESS, rowOf(span));
    let columns = firstColumnsOf(span);
    for (let pixel = firstPixelOf(span); pixel < end; pixel += 4 * LANES, columns = nextColumns(columns)) {
      const nearness = planeAt(NEARNESS, columns),
        before = loadFloats(pixel);
      const covered = and(less(before, nearness), less(columns, endColumn));
      if (!isAnySet(covered)) continue;
      const texels = readTexels(columns, nearness, div(splat(1), nearness), base, coarseness, largest, limit, wraps);
      storeFloats(pixel, pick(and(covered, lessInt(splatInt(CUTOFF), masked(texels, 0xffff))), nearness, before));
    }
  }
}
