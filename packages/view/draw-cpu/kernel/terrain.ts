// Draws a mesh of ground or of water.
import { LAND, PAINTED_LAND, PAINTED_SQUARES, TILE } from '../src/layout';
import { coarsenessOfTriangle, finenessAt } from './images';
import { and, div, isAnySet, LANES, less, loadFloats, loadInts, pick, splat, splatInt, storeFloats } from './lanes';
import { enterLitRow } from './lighting';
import { GROUND_BYTES, setGround } from './paint/ground';
import { colorOfLand, enterLand, setPainted } from './paint/land';
import { colorOfSquare, enterSquare } from './paint/squares';
import { colorOfTile, enterTile, placeTile } from './paint/tile';
import { enterWater, floodAt, sunkOf } from './paint/water';
import { enterRow, NEARNESS, planeAt, spreadCorners, U, V, valueAt } from './planes';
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
import { passesStencil, putColor, thresholdsAt, toNearness, usesStencil } from './target';
import { drawTriangles } from './triangles';
import { makeRoom, mayShow, placeRigid, setMatrix } from './vertices';

const WATER = -1;
const ROWS: usize = memory.data<f32>([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0], 16);

let coarseness = splatInt(0);

/** `kind` is constant in each use, so that the compiler makes a loop of its own for each. */
// @inline
function fill(kind: i32, slots: i32): void {
  if (slots === 0) return;
  spreadCorners(slots);
  coarseness = splatInt(coarsenessOfTriangle());
  const isStencilled = usesStencil();
  for (let span = SPANS; span < spansEnd; span += SPAN_BYTES) {
    const y = rowOf(span),
      end = endPixelOf(span),
      endColumn = endColumnOf(span);
    for (let slot = NEARNESS; slot < slots; slot += 4) enterRow(slot, y);
    enterLitRow(y);
    let columns = firstColumnsOf(span);
    for (let pixel = firstPixelOf(span); pixel < end; pixel += 4 * LANES, columns = nextColumns(columns)) {
      const nearness = planeAt(NEARNESS, columns),
        before = loadFloats(pixel + toNearness),
        old = loadInts(pixel);
      let covered = and(less(before, nearness), less(columns, endColumn));
      if (isStencilled) covered = and(covered, passesStencil(old));
      if (!isAnySet(covered)) continue;
      storeFloats(pixel + toNearness, pick(covered, nearness, before));
      const depth = div(splat(1), nearness),
        thresholds = thresholdsAt(pixel, y),
        fineness = finenessAt(nearness, coarseness);
      const east = valueAt(U, columns, depth),
        north = valueAt(V, columns, depth);
      let color = old;
      if (kind === PAINTED_SQUARES) color = colorOfSquare(east, north, fineness, columns, y, depth, thresholds);
      else if (kind === LAND) color = colorOfLand(east, north, fineness, columns, y, depth, thresholds);
      else if (kind === TILE) color = colorOfTile(east, north, fineness, columns, y, depth, thresholds);
      else color = floodAt(old, sunkOf(before, columns, y, depth), east, north, fineness, columns, y, thresholds);
      putColor(pixel, old, color, covered, isStencilled);
    }
  }
}

function paintSquare(a: i32, b: i32, c: i32): void {
  fill(PAINTED_SQUARES, enterSquare(a, b, c));
}
function paintLand(a: i32, b: i32, c: i32): void {
  fill(LAND, enterLand(a, b, c));
}
function paintTile(a: i32, b: i32, c: i32): void {
  fill(TILE, enterTile(a, b, c));
}
function paintWater(a: i32, b: i32, c: i32): void {
  fill(WATER, enterWater(a, b, c));
}

/** `run` is as for `drawModels`, and x, y and z lead from the eye to the mesh's origin. */
export function drawTerrain(
  vertices: usize,
  kind: i32,
  indices: usize,
  count: i32,
  run: usize,
  x: f32,
  y: f32,
  z: f32,
  isWater: bool,
): void {
  store<f32>(ROWS, x, 12);
  store<f32>(ROWS, y, 28);
  store<f32>(ROWS, z, 44);
  setMatrix(0, ROWS);
  const isTile = kind === TILE && !isWater;
  // A tile's vertices may slide out of its box.
  if (!isTile && !mayShow(run)) return;
  const low = load<i32>(run, 24),
    high = load<i32>(run, 28);
  makeRoom(low, high);
  setGround(vertices);
  if (isTile) placeTile(low, high, x, y);
  else placeRigid(vertices, GROUND_BYTES, low, high);
  setPainted(kind === PAINTED_LAND);
  drawTriangles(
    indices,
    count,
    isWater,
    isWater ? paintWater : isTile ? paintTile : kind === PAINTED_SQUARES ? paintSquare : paintLand,
  );
}
