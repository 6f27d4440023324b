// Draws portals without colour, into the stencil and the nearness.
import { REPLACE_DEPTH, TEST_DEPTH } from '../src/layout';
import { and, div, LANES, least, less, loadFloats, loadInts, masked, pick, plus, splat, storeFloats } from './lanes';
import { nearnessAt } from './planes';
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
} from './spans';
import { passesStencil, putColor, toNearness } from './target';
import { drawTriangles, QUAD } from './triangles';
import { placeLoose, useLoose } from './vertices';

const VERTEX_BYTES: usize = 16;

let manner: i32 = 0;
let behindMeters: f32 = 0;
let nearnessMax: f32 = 0;

function paintPortal(_a: i32, _b: i32, _c: i32): void {
  for (let span = SPANS; span < spansEnd; span += SPAN_BYTES) {
    const end = endPixelOf(span),
      endColumn = endColumnOf(span);
    let columns = firstColumnsOf(span);
    for (let pixel = firstPixelOf(span); pixel < end; pixel += 4 * LANES, columns = nextColumns(columns)) {
      const depth = plus(div(splat(1), nearnessAt(columns, rowOf(span))), behindMeters);
      const nearness = least(splat(nearnessMax), div(splat(1), depth));
      const before = loadFloats(pixel + toNearness),
        old = loadInts(pixel);
      let covered = and(less(columns, endColumn), passesStencil(old));
      if (manner !== REPLACE_DEPTH) covered = and(covered, less(before, nearness));
      if (manner !== TEST_DEPTH) storeFloats(pixel + toNearness, pick(covered, nearness, before));
      putColor(pixel, old, masked(old, 0xffffff), covered, true);
    }
  }
}

/** One that is nearer than `nearMeters` counts as that far away. */
export function drawPortals(vertices: usize, count: i32, depthManner: i32, nearMeters: f32): void {
  manner = depthManner;
  nearnessMax = 1 / nearMeters;
  useLoose();
  for (let first = 0; first + 3 <= count; first += 3) {
    for (let corner = 0; corner < 3; corner++) {
      const at = vertices + (first + corner) * VERTEX_BYTES;
      placeLoose(corner, load<f32>(at), load<f32>(at, 4), load<f32>(at, 8));
      behindMeters = load<f32>(at, 12);
    }
    drawTriangles(QUAD, 3, true, paintPortal);
  }
}
