// Terrain that is painted square by square. Masks choose one of a square's layers for each pixel, and dither between them.
import { WAVE_SHIFT } from '../../src/layout';
import {
  alphaOf,
  coarsenessOfTriangle,
  finenessAt,
  largestOf,
  levelWidthAt,
  limitOf,
  placesAt,
  repeated,
  texelsAt,
} from '../images';
import {
  add,
  addInts,
  and,
  bitsOf,
  div,
  Floats,
  greater,
  Ints,
  isAnySet,
  LANES,
  less,
  lesser,
  loadFloats,
  loadInts,
  mul,
  pick,
  pickInts,
  plus,
  splat,
  splatInt,
  storeFloats,
  sub,
  subInts,
  times,
  toFloats,
  within,
} from '../lanes';
import { lightPlaces } from '../colormaps';
import { enterLitRow } from '../lighting';
import { enterRow, NEARNESS, planeAt, spreadCorners, SUN, U, V, valueAt } from '../planes';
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
import { isFlat, uniform } from '../uniforms';
import {
  CHUNK_METERS,
  enterGround,
  groundAt,
  groundLevelAt,
  groundMap,
  layerNumbered,
  MASKS,
  patchesAt,
  ROADS,
  TILINGS,
  TYPES,
} from './ground';
import { FIRST_WATER_LAYER } from './water';

const LAST_WATER_LAYER = 20;
const ROAD_LAYER = 32;
/** An overlay is its mask's image and turns, its own image, how often that repeats in a metre, and how far it drifts. */
const OVERLAY_BYTES: usize = 20;
const OVERLAYS: usize = memory.data(6 * 20, 16);

/** `mask` is as a vertex has it. The first overlay is the base, which has none. Returns where the next one goes. */
function addOverlay(at: usize, mask: i32, layer: i32, repeats: f32): usize {
  store<usize>(at, layerNumbered(ROAD_LAYER + (mask >> 2)));
  store<i32>(at, mask & 3, 4);
  store<usize>(at, layerNumbered(layer), 8);
  store<f32>(at, repeats, 12);
  const isWater = layer >= FIRST_WATER_LAYER && layer <= LAST_WATER_LAYER && !isFlat;
  store<f32>(at, isWater ? 12 * uniform(WAVE_SHIFT) : 0, 16);
  return at + OVERLAY_BYTES;
}

function listOverlays(vertex: usize, perMeter: f32): usize {
  let end = OVERLAYS;
  for (let i: usize = 0; i < 4; i++) {
    const mask = load<u8>(vertex + MASKS + i);
    if (i === 0 || mask > 0)
      end = addOverlay(end, mask, load<u8>(vertex + TYPES + i), perMeter * f32(load<u8>(vertex + TILINGS + i)));
  }
  for (let i: usize = 0; i < 2; i++) {
    const mask = load<u8>(vertex + ROADS + i);
    if (mask > 0) end = addOverlay(end, mask, ROAD_LAYER, perMeter * f32(load<u8>(vertex + ROADS + 2)));
  }
  return end;
}

/** From 0 where an overlay shows to 255 where it does not. */
// @inline
function keptBy(overlay: usize, right: Floats, down: Floats, width: Floats, limit: Ints): Floats {
  const turns = load<i32>(overlay, 4),
    edge = splat(0.9999);
  const u = (turns & 1) === 0 ? right : sub(edge, down),
    v = (turns & 1) === 0 ? down : right;
  const isTurned = (turns & 2) !== 0;
  const mask = splatInt(load<i32>(overlay));
  return toFloats(alphaOf(texelsAt(mask, isTurned ? sub(edge, u) : u, isTurned ? sub(edge, v) : v, width, limit)));
}

// @inline
function lowestOf(a: usize, b: usize, c: usize): f32 {
  return lesser(lesser(load<f32>(a), load<f32>(b)), load<f32>(c));
}

export function paintSquare(a: i32, b: i32, c: i32): void {
  const first = groundAt(a),
    second = groundAt(b),
    third = groundAt(c);
  const west = lowestOf(first, second, third),
    south = lowestOf(first + 4, second + 4, third + 4);
  const side = greater(greater(load<f32>(first), load<f32>(second)), load<f32>(third)) - west,
    perMeter: f32 = 1 / side;
  const overlaysEnd = listOverlays(first, perMeter);
  const base = load<usize>(OVERLAYS, 8);
  // A layer that has not come is a single white texel, which is too small to read as the others are.
  for (let overlay = OVERLAYS + OVERLAY_BYTES; overlay < overlaysEnd; overlay += OVERLAY_BYTES)
    if (load<u16>(load<usize>(overlay)) !== load<u16>(base) || load<u16>(load<usize>(overlay, 8)) !== load<u16>(base))
      return;
  enterGround(a, b, c);
  spreadCorners(8);
  const coarseness = splatInt(coarsenessOfTriangle()),
    largest = largestOf(base),
    limit = limitOf(base);
  const isStencilled = usesStencil(),
    toDepths = toNearness;

  for (let span = SPANS; span < spansEnd; span += SPAN_BYTES) {
    const y = rowOf(span),
      end = endPixelOf(span),
      endColumn = endColumnOf(span);
    enterRow(NEARNESS, y);
    enterRow(SUN, y);
    enterLitRow(y);
    let columns = firstColumnsOf(span);
    for (let pixel = firstPixelOf(span); pixel < end; pixel += 4 * LANES, columns = nextColumns(columns)) {
      const nearness = planeAt(NEARNESS, columns),
        before = loadFloats(pixel + toDepths),
        old = loadInts(pixel);
      let covered = and(less(before, nearness), less(columns, endColumn));
      if (isStencilled) covered = and(covered, passesStencil(old));
      if (!isAnySet(covered)) continue;
      const depth = div(splat(1), nearness),
        thresholds = thresholdsAt(pixel, y);
      const east = valueAt(U, columns, depth),
        north = valueAt(V, columns, depth),
        fineness = finenessAt(nearness, coarseness);
      const across = plus(east, -west),
        down = sub(splat(south + side), north);

      let image = splatInt(i32(base)),
        repeats = splat(load<f32>(OVERLAYS, 12)),
        drift = splat(load<f32>(OVERLAYS, 16));
      if (overlaysEnd > OVERLAYS + OVERLAY_BYTES) {
        const right = within(times(across, perMeter), 0, 0.9999),
          low = within(times(down, perMeter), 0, 0.9999);
        const width = levelWidthAt(repeated(fineness, perMeter), largest),
          odds = times(thresholds, 255);
        for (let overlay = OVERLAYS + OVERLAY_BYTES; overlay < overlaysEnd; overlay += OVERLAY_BYTES) {
          const shows = less(keptBy(overlay, right, low, width, limit), odds);
          image = pickInts(shows, splatInt(load<i32>(overlay, 8)), image);
          repeats = pick(shows, splat(load<f32>(overlay, 12)), repeats);
          drift = pick(shows, splat(load<f32>(overlay, 16)), drift);
        }
      }
      const width = levelWidthAt(addInts(fineness, subInts(bitsOf(splat(1)), bitsOf(repeats))), largest);
      const places = placesAt(image, add(mul(across, repeats), drift), mul(down, repeats), width, limit);
      // Patches of light and dark hide the repeats of the textures.
      const shade = isFlat ? splat(1) : plus(times(patchesAt(east, north, CHUNK_METERS), 0.25), 1);
      storeFloats(pixel + toDepths, pick(covered, nearness, before));
      putColor(
        pixel,
        old,
        lightPlaces(groundMap(), places, groundLevelAt(shade, columns, y, depth, thresholds)),
        covered,
        isStencilled,
      );
    }
  }
}
