// Finds the runs of pixels that a triangle covers. A pixel on an edge belongs to the triangle to its right or below it.
// Both triangles step along a shared edge with the same integers, so they leave no gap and share no pixel.
import { SIDE_MAX } from '../src/layout';
import {
  add,
  and,
  Floats,
  Ints,
  isAnySet,
  laneNumbers,
  LANES,
  less,
  loadFloats,
  loadInts,
  plus,
  splat,
  times,
  wholeOf,
} from './lanes';
import { nearnessAt, originX } from './planes';
import { bottom, left, passesStencil, pixelAt, right, toNearness, top, usesStencil } from './target';

/** A span is its row, its first column, and the column after its last. */
export const SPAN_BYTES: usize = 12;
/** A clipped triangle is a fan of at most six. */
export const SPANS: usize = heap.alloc(6 * SIDE_MAX * SPAN_BYTES);
export let spansEnd: usize = SPANS;
/** Multiplies a surface's nearness before it is compared with a pixel's. */
export let favor: f32 = 1;

export function setFavor(factor: f32): void {
  favor = factor;
}
export function clearSpans(): void {
  spansEnd = SPANS;
}
export function rowOf(span: usize): i32 {
  return load<i32>(span);
}
export function firstPixelOf(span: usize): usize {
  return pixelAt(load<i32>(span, 4), rowOf(span));
}
export function endPixelOf(span: usize): usize {
  return pixelAt(load<i32>(span, 8), rowOf(span));
}
/** These count from the planes' origin. */
function columnsFrom(x: i32): Floats {
  return add(splat(f32(x - originX)), laneNumbers());
}
export function firstColumnsOf(span: usize): Floats {
  return columnsFrom(load<i32>(span, 4));
}
export function endColumnOf(span: usize): Floats {
  return splat(f32(load<i32>(span, 8) - originX));
}
export function nextColumns(columns: Floats): Floats {
  return plus(columns, f32(LANES));
}

/** Columns along an edge have 32 bits after the point. Adding this to a double leaves them in its low bits. */
const FIXER: f64 = 1572864;
/** An edge that is flatter than this crosses at most one row. */
const SLOPE_MAX: f64 = 65536;

// @inline
function slopeOf(from: usize, to: usize): f64 {
  return (f64(load<f32>(to)) - f64(load<f32>(from))) / (f64(load<f32>(to, 4)) - f64(load<f32>(from, 4)));
}

function fixedOf(value: f64): i64 {
  return reinterpret<i64>(value + FIXER) - reinterpret<i64>(FIXER);
}

// @inline
function stepOf(slope: f64): i64 {
  return abs(slope) < SLOPE_MAX ? fixedOf(slope) : 0;
}

/** Where an edge crosses its first row. Dropping the result's fraction rounds it up. */
// @inline
function startOf(from: usize, slope: f64, row: i32): i64 {
  return fixedOf(f64(load<f32>(from)) + (f64(row) - f64(load<f32>(from, 4))) * slope) + 0xffffffff;
}

/** Which pixels a surface of this nearness would show in. */
// @inline
function showsAt(pixel: usize, nearness: Floats): Ints {
  const isNearer = less(loadFloats(pixel + toNearness), nearness);
  return usesStencil() ? and(isNearer, passesStencil(loadInts(pixel))) : isNearer;
}

/** Whether something that is no nearer than this, and lies between these columns and rows, could show anywhere. */
// @inline
export function mayShowWithin(minX: f32, minY: f32, maxX: f32, maxY: f32, nearest: f32): bool {
  const firstX = max(wholeOf(ceil(minX)), left),
    endX = min(wholeOf(ceil(maxX)), right),
    endY = min(wholeOf(ceil(maxY)), bottom);
  const limit = splat(nearest * favor * 1.001);
  for (let y = max(wholeOf(ceil(minY)), top); y < endY; y++)
    for (let x = firstX; x < endX; x += LANES)
      if (isAnySet(and(less(laneNumbers(), splat(f32(endX - x))), showsAt(pixelAt(x, y), limit)))) return true;
  return false;
}

/** Adds the rows between two edges, each from where something of it may show. */
// @inline
function addRows(first: i32, last: i32, leftX: i64, leftStep: i64, rightX: i64, rightStep: i64): void {
  let out = spansEnd;
  for (let y = first; y < last; y++, leftX += leftStep, rightX += rightStep) {
    const end = min(i32(rightX >> 32), right);
    for (let x = max(i32(leftX >> 32), left); x < end; x += LANES) {
      const columns = columnsFrom(x);
      const isNearer = showsAt(pixelAt(x, y), times(nearnessAt(columns, y), favor));
      if (!isAnySet(and(isNearer, less(columns, splat(f32(end - originX)))))) continue;
      store<i32>(out, y);
      store<i32>(out, x, 4);
      store<i32>(out, end, 8);
      out += SPAN_BYTES;
      break;
    }
  }
  spansEnd = out;
}

/** Adds the spans of a triangle whose corners, each a column and a row, are within the guard. */
export function addSpans(a: usize, b: usize, c: usize): void {
  const ay = load<f32>(a, 4),
    by = load<f32>(b, 4),
    cy = load<f32>(c, 4);
  const upper = select<usize>(b, a, by < ay),
    lower = select<usize>(a, b, by < ay);
  const isTop = cy < load<f32>(upper, 4),
    isBottom = cy >= load<f32>(lower, 4);
  const high = select<usize>(c, upper, isTop),
    low = select<usize>(c, lower, isBottom);
  const middle = a ^ b ^ c ^ high ^ low;
  const highRow = wholeOf(ceil(load<f32>(high, 4)));
  const middleRow = wholeOf(ceil(load<f32>(middle, 4)));
  const lowRow = wholeOf(ceil(load<f32>(low, 4)));
  if (highRow === lowRow) return;

  const longSlope = slopeOf(high, low);
  const longStep = stepOf(longSlope),
    longStart = startOf(high, longSlope, highRow);
  const fall = f64(load<f32>(middle, 4)) - f64(load<f32>(high, 4));
  const bulgesLeft = f64(load<f32>(middle)) - f64(load<f32>(high)) < fall * longSlope;
  for (let half = i32(highRow === middleRow); half < 2; half++) {
    const from = select<usize>(middle, high, half !== 0),
      fromRow = select<i32>(middleRow, highRow, half !== 0);
    const first = max(fromRow, top),
      last = min(select<i32>(lowRow, middleRow, half !== 0), bottom);
    if (first >= last) continue;
    const slope = slopeOf(from, select<usize>(low, middle, half !== 0));
    const step = stepOf(slope);
    const shortX = startOf(from, slope, fromRow) + step * (first - fromRow);
    const longX = longStart + longStep * (first - highRow);
    addRows(
      first,
      last,
      select<i64>(shortX, longX, bulgesLeft),
      select<i64>(step, longStep, bulgesLeft),
      select<i64>(longX, shortX, bulgesLeft),
      select<i64>(longStep, step, bulgesLeft),
    );
  }
}
