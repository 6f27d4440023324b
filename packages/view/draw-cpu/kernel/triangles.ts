// Draws triangles of placed vertices. Most of a scene's are turned away, miss every pixel or are hidden, so a painter
// hears only of those that have a pixel to show.
import { addClipped } from './clipping';
import { boxOf, holdsPixel, wholeOf } from './lanes';
import { BASIS, NEARNESS, setOrigin, setPlane, setRange } from './planes';
import { addSpans, clearSpans, mayShowWithin, SPANS, spansEnd } from './spans';
import { SCISSOR } from './target';
import { placed, PLACED_BYTES } from './vertices';

/** Fills the spans of the triangle that has these vertices. */
export type Painter = (a: i32, b: i32, c: i32) => void;

/** Triangles are sifted this many at a time, without a branch that a processor would have to guess. */
const SIFTED_MAX = 512;
const SIFTED: usize = memory.data(4 * SIFTED_MAX, 16);
const SMALL_PIXELS: f32 = 400;
const BOX: usize = memory.data(32, 16);
/** Two triangles of the first four vertices. */
export const QUAD: usize = memory.data<i32>([0, 1, 2, 0, 2, 3]);

// @inline
function needsClipping(a: usize, b: usize, c: usize): i32 {
  return load<i32>(a, 12) | load<i32>(b, 12) | load<i32>(c, 12);
}

/** Twice the area. Rows run downwards, so it is negative for a triangle's front. */
// @inline
function areaOf(a: usize, b: usize, c: usize): f32 {
  const x = load<f32>(a),
    y = load<f32>(a, 4);
  return (load<f32>(b) - x) * (load<f32>(c, 4) - y) - (load<f32>(b, 4) - y) * (load<f32>(c) - x);
}

/** Most triangles are a few pixels in size, and are quicker to find hidden than to set up. */
// @inline
function isSmallAndHidden(a: usize, b: usize, c: usize): bool {
  boxOf(BOX, a, b, c);
  const minX = load<f32>(BOX),
    minY = load<f32>(BOX, 4),
    maxX = load<f32>(BOX, 16),
    maxY = load<f32>(BOX, 20);
  return (maxX - minX + 4) * (maxY - minY) < SMALL_PIXELS && !mayShowWithin(minX, minY, maxX, maxY, load<f32>(BOX, 24));
}

// @inline
function addWhole(a: usize, b: usize, c: usize): void {
  const x = load<f32>(a),
    y = load<f32>(a, 4),
    scale = f32(1) / areaOf(a, b, c);
  const first = load<f32>(a, 8),
    second = load<f32>(b, 8),
    third = load<f32>(c, 8);
  const column = floor(x),
    row = floor(y);
  const secondAcross = (load<f32>(c, 4) - y) * scale,
    secondDown = (x - load<f32>(c)) * scale;
  const thirdAcross = (y - load<f32>(b, 4)) * scale,
    thirdDown = (load<f32>(b) - x) * scale;
  const secondStart = secondAcross * (column - x) + secondDown * (row - y);
  const thirdStart = thirdAcross * (column - x) + thirdDown * (row - y);
  setOrigin(wholeOf(column), wholeOf(row), abs(first * second * third * scale));
  setPlane(
    NEARNESS,
    (second - first) * secondAcross + (third - first) * thirdAcross,
    (second - first) * secondDown + (third - first) * thirdDown,
    first + ((second - first) * secondStart + (third - first) * thirdStart),
  );
  addSpans(a, b, c);
  if (spansEnd === SPANS) return;
  setRange(load<f32>(BOX, 8), load<f32>(BOX, 24));
  store<u64>(BASIS, 0);
  store<f32>(BASIS, 1, 8);
  store<f32>(BASIS, secondAcross, 12);
  store<f32>(BASIS, secondDown, 16);
  store<f32>(BASIS, secondStart, 20);
  store<f32>(BASIS, thirdAcross, 24);
  store<f32>(BASIS, thirdDown, 28);
  store<f32>(BASIS, thirdStart, 32);
  store<f32>(BASIS, first, 36);
  store<f32>(BASIS, second, 40);
  store<f32>(BASIS, third, 44);
}

/** Lists the triangles that may show, and returns the end of that list. */
function sift(first: usize, end: usize, isTwoSided: bool): usize {
  const vertices = placed,
    backs = i32(isTwoSided);
  let out = SIFTED;
  for (let at = first; at < end; at += 12) {
    const a = vertices + load<u32>(at) * PLACED_BYTES;
    const b = vertices + load<u32>(at, 4) * PLACED_BYTES,
      c = vertices + load<u32>(at, 8) * PLACED_BYTES;
    const area = areaOf(a, b, c);
    const faces = i32(area < 0) | (backs & i32(area > 0));
    store<usize>(out, at);
    out += 4 * (needsClipping(a, b, c) | (faces & i32(holdsPixel(a, b, c, SCISSOR))));
  }
  return out;
}

/** `indices` are 32 bits each. */
export function drawTriangles(indices: usize, count: i32, isTwoSided: bool, paint: Painter): void {
  const end = indices + 12 * (count / 3);
  for (let first = indices; first < end; first += 12 * SIFTED_MAX) {
    const siftedEnd = sift(first, min<usize>(end, first + 12 * SIFTED_MAX), isTwoSided);
    for (let entry = SIFTED; entry < siftedEnd; entry += 4) {
      const at = load<usize>(entry);
      const i = load<i32>(at),
        j = load<i32>(at, 4),
        k = load<i32>(at, 8);
      const a = placed + i * PLACED_BYTES,
        b = placed + j * PLACED_BYTES,
        c = placed + k * PLACED_BYTES;
      clearSpans();
      if (needsClipping(a, b, c) !== 0) addClipped(a, b, c, isTwoSided);
      else if (!isSmallAndHidden(a, b, c)) addWhole(a, b, c);
      if (spansEnd !== SPANS) paint(i, j, k);
    }
  }
}
