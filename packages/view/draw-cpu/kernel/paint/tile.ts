// A planet's tiles, as `writeTileVertex` has them. With distance a vertex slides to where the next level has it.
import { CANOPY, TREE_METERS } from '../../src/layout';
import {
  coarsenessOfTriangle,
  finenessAt,
  largestOf,
  levelWidthAt,
  limitOf,
  placesAt,
  repeated,
  TEXTURE_COLORS,
  widthOf,
} from '../images';
import {
  add,
  and,
  clamp,
  div,
  greater,
  Ints,
  isAnySet,
  LANES,
  less,
  lesser,
  loadFloats,
  loadInts,
  or,
  pick,
  pickInts,
  plus,
  splat,
  splatInt,
  storeFloats,
  times,
} from '../lanes';
import { lightPlaces } from '../colormaps';
import { enterLitRow } from '../lighting';
import { enterRow, NEARNESS, planeAt, setCorner, spreadCorners, SUN, TINT, U, V, valueAt } from '../planes';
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
import { depthOf, MATRICES, place, placedAt } from '../vertices';
import { brighten, EARTH, HEIGHT, ROCK, SAND, setShare, shows, SNOW, tintOfCorners, UNTINTED } from './covers';
import {
  CORNER,
  groundAt,
  groundLevelAt,
  groundMap,
  layerNumbered,
  lightCorner,
  lightTriangle,
  MASKS,
  NORMAL,
  normalOf,
  patchesAt,
  ROADS,
  TILINGS,
  TYPES,
} from './ground';
import { FIRST_WATER_LAYER, floodAt, useWater } from './water';

const TURF_LAYER = 0;
const TURF_METERS: f32 = 8;
const ROCK_METERS: f32 = 24;
const SLIDE_STEPS: f32 = 4096;
const DEPTH_METERS: f32 = 32;
const WATER_DEPTH = HEIGHT + 1;
/** Rock is grey, or red where the turf is dry. These are tints. */
const GREY_ROCK = 0x807c7a;
const RED_ROCK = 0x6685b3;

let eastOfEye: f32 = 0;
let northOfEye: f32 = 0;
let slideFrom: f32 = 0;
let slidePerMeter: f32 = 0;
let lift: f32 = 0;
let squareMeters: f32 = 0;
let paintsWater = false;
/** For each channel, what turns the turf's colour into a tint of its image. */
const PER_TURF: usize = memory.data(12, 4);

/** As a `TerrainDraw`'s `slide`. A tile with no sheet of water paints its own. */
export function setSlide(from: f32, to: f32, liftMeters: f32, square: f32, hasSheet: bool): void {
  slideFrom = from;
  slidePerMeter = 1 / (to - from);
  lift = liftMeters;
  squareMeters = square;
  paintsWater = !hasSheet || isFlat;
}

// @inline
function slideOf(vertex: usize): f32 {
  const x = eastOfEye + load<f32>(vertex),
    y = northOfEye + load<f32>(vertex, 4);
  return clamp((sqrt<f32>(x * x + y * y + lift * lift) - slideFrom) * slidePerMeter, 0, 1);
}

// @inline
function heightOf(vertex: usize, slide: f32): f32 {
  return load<f32>(vertex, 8) + slide * (f32(load<u16>(vertex + CORNER + 2)) - 0x8000) * (squareMeters / SLIDE_STEPS);
}

/** x and y lead from the eye to the tile's anchor. */
export function placeTile(low: i32, high: i32, x: f32, y: f32): void {
  eastOfEye = x;
  northOfEye = y;
  for (let index = low; index < high; index++) {
    const vertex = groundAt(index);
    place(placedAt(index), MATRICES, load<f32>(vertex), load<f32>(vertex, 4), heightOf(vertex, slideOf(vertex)));
  }
  // Its smallest level is an image's mean colour.
  const mean = TEXTURE_COLORS + 4 * load<u8>(layerNumbered(TURF_LAYER), 2);
  for (let channel = 0; channel < 3; channel++)
    store<f32>(PER_TURF + 4 * channel, f32(128) / greater(5, f32(load<u8>(mean + channel))));
  useWater(FIRST_WATER_LAYER);
}

// @inline
function between(own: f32, next: f32, slide: f32): f32 {
  return own + slide * (next - own);
}
// @inline
function byteBetween(own: usize, next: usize, slide: f32): f32 {
  return between(f32(load<u8>(own)), f32(load<u8>(next)), slide);
}
// @inline
function signedOf(address: usize): f32 {
  return (f32(load<u8>(address)) - 128) * (1 / f32(127));
}

/** Returns a bit for each cover that may show there, and the next for water. */
function enterCorner(corner: i32, index: i32): i32 {
  const vertex = groundAt(index),
    slide = slideOf(vertex);
  const x = between(normalOf(vertex, 0), signedOf(vertex + CORNER), slide),
    y = between(normalOf(vertex, 1), signedOf(vertex + CORNER + 1), slide);
  const up = sqrt<f32>(greater(0, 1 - x * x - y * y));
  lightCorner(corner, vertex, x, y, up);
  // Where no more trees are drawn, the ground takes the colour of their crowns.
  const woods = clamp(f32(load<u8>(vertex + TYPES + 3)) / 100 - 0.8, 0, 1);
  const canopy = woods * clamp((1.3 * depthOf(index)) / uniform(TREE_METERS) - 0.3, 0.3, 1);
  for (let i = 0; i < 3; i++) {
    const turf = byteBetween(vertex + TYPES + i, vertex + ROADS + i, slide) * between(1, uniform(CANOPY + i), canopy);
    setCorner(corner, TINT + i, lesser(255, turf * load<f32>(PER_TURF + 4 * i)));
  }
  let covers = 0;
  for (let cover = 0; cover < 4; cover++)
    covers |= setShare(corner, cover, byteBetween(vertex + TILINGS + cover, vertex + MASKS + cover, slide), up);
  const own = f32(load<i8>(vertex + NORMAL + 3)) / 127,
    next = signedOf(vertex + ROADS + 3);
  const depth = between(own * abs(own), next * abs(next), slide) * DEPTH_METERS;
  setCorner(corner, HEIGHT, heightOf(vertex, slide));
  setCorner(corner, WATER_DEPTH, depth);
  return covers | (i32(paintsWater && depth > 0) << 4);
}

export function paintTile(a: i32, b: i32, c: i32): void {
  const first = groundAt(a),
    turf = layerNumbered(TURF_LAYER);
  const covers = enterCorner(0, a) | enterCorner(1, b) | enterCorner(2, c);
  lightTriangle(a, b, c);
  const slots = covers !== 0 ? 16 : 8;
  spreadCorners(slots);
  const isLevel = normalOf(first, 2) > 0.8,
    facesEast = !isLevel && abs(normalOf(first, 0)) > abs(normalOf(first, 1));
  const rockTint = load<u8>(first + TYPES) > load<u8>(first + TYPES + 1) + 12 ? RED_ROCK : GREY_ROCK;
  // Patches grow with the squares, so that far land has some too.
  const patchMeters: f32 = squareMeters < 16 ? 48 : squareMeters < 64 ? 192 : 1536;
  const coarseness = splatInt(coarsenessOfTriangle()),
    largest = largestOf(turf),
    limit = limitOf(turf);
  const isStencilled = usesStencil(),
    toDepths = toNearness;

  for (let span = SPANS; span < spansEnd; span += SPAN_BYTES) {
    const y = rowOf(span),
      end = endPixelOf(span),
      endColumn = endColumnOf(span);
    for (let slot = NEARNESS; slot < slots; slot += SUN) enterRow(slot, y);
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
      const patches = patchesAt(east, north, patchMeters);
      let image = splatInt(i32(turf)),
        tint = tintOfCorners(columns, depth);
      let u = times(east, 1 / TURF_METERS),
        v = times(north, 1 / TURF_METERS),
        scaled = repeated(fineness, 1 / TURF_METERS);
      if ((covers & 15) !== 0) {
        const fray = add(patches, times(plus(thresholds, -0.5), 0.12));
        const isSand = shows(SAND, covers, fray, columns, depth),
          isSnow = shows(SNOW, covers, fray, columns, depth);
        const isEarth = shows(EARTH, covers, fray, columns, depth),
          isOnTop = or(isSnow, isEarth);
        const isRock = pickInts(isOnTop, splatInt(0), shows(ROCK, covers, fray, columns, depth));
        image = pickInts(isRock, layerOf(ROCK), pickInts(isSand, layerOf(SAND), image));
        image = pickInts(isEarth, layerOf(EARTH), pickInts(isSnow, layerOf(SNOW), image));
        tint = pickInts(isRock, splatInt(rockTint), pickInts(or(isOnTop, isSand), splatInt(UNTINTED), tint));
        if (isAnySet(isRock)) {
          u = pick(isRock, times(facesEast ? north : east, 1 / ROCK_METERS), u);
          v = pick(isRock, times(isLevel ? north : valueAt(HEIGHT, columns, depth), 1 / ROCK_METERS), v);
          scaled = pickInts(isRock, repeated(fineness, 1 / ROCK_METERS), scaled);
        }
      }
      const places = placesAt(image, u, v, levelWidthAt(scaled, largest), limit);
      let color = brighten(
        lightPlaces(
          groundMap(),
          places,
          groundLevelAt(isFlat ? splat(1) : plus(times(patches, 0.3), 1), columns, y, depth, thresholds),
        ),
        tint,
      );
      if (covers > 15) {
        const sunk = valueAt(WATER_DEPTH, columns, depth),
          isWet = less(splat(0), sunk);
        if (isAnySet(isWet))
          color = pickInts(isWet, floodAt(color, sunk, east, north, fineness, columns, y, thresholds), color);
      }
      storeFloats(pixel + toDepths, pick(covered, nearness, before));
      putColor(pixel, old, color, covered, isStencilled);
    }
  }
}

/** A cover whose image has not come is drawn with the turf's, since all must be of one size. */
// @inline
function layerOf(cover: i32): Ints {
  const own = layerNumbered(TURF_LAYER + 1 + cover),
    turf = layerNumbered(TURF_LAYER);
  return splatInt(i32(widthOf(own) === widthOf(turf) ? own : turf));
}
