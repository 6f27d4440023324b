// A planet's tiles, as `writeTileVertex` has them. With distance a vertex slides to where the next level has it.
import { CANOPY, TREE_METERS } from '../../src/layout';
import { largestOf, levelWidthAt, limitOf, placesAt, repeated, TEXTURE_COLORS, widthOf } from '../images';
import {
  clamp,
  Floats,
  greater,
  Ints,
  isAnySet,
  less,
  lesser,
  or,
  pick,
  pickInts,
  plus,
  splat,
  splatInt,
  times,
} from '../lanes';
import { lightPlaces } from '../colormaps';
import { setCorner, TINT, valueAt } from '../planes';
import { isFlat, uniform } from '../uniforms';
import { depthOf, MATRICES, place, placedAt } from '../vertices';
import {
  alongRock,
  brighten,
  EARTH,
  faceRock,
  frayOf,
  HEIGHT,
  ROCK,
  SAND,
  setShare,
  shows,
  SNOW,
  tintOfCorners,
  UNTINTED,
  upRock,
} from './covers';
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
let patchMeters: f32 = 0;
let paintsWater = false;
/** For each channel, what turns the turf's colour into a tint of its image. */
const PER_TURF: usize = memory.data(12, 4);

/** As a `TerrainDraw`'s `slide`. A tile with no sheet of water paints its own. */
export function setSlide(from: f32, to: f32, liftMeters: f32, square: f32, hasSheet: bool): void {
  slideFrom = from;
  slidePerMeter = 1 / (to - from);
  lift = liftMeters;
  squareMeters = square;
  // Patches grow with the squares, so that far land has some too.
  patchMeters = square < 16 ? 48 : square < 64 ? 192 : 1536;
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

// Of the triangle at hand.
let covers: i32 = 0;
let rockTint: i32 = 0;

/** Returns how many slots it has filled. */
export function enterTile(a: i32, b: i32, c: i32): i32 {
  const first = groundAt(a);
  covers = enterCorner(0, a) | enterCorner(1, b) | enterCorner(2, c);
  lightTriangle(a, b, c);
  faceRock(first);
  rockTint = load<u8>(first + TYPES) > load<u8>(first + TYPES + 1) + 12 ? RED_ROCK : GREY_ROCK;
  return covers !== 0 ? 16 : 8;
}

// @inline
export function colorOfTile(
  east: Floats,
  north: Floats,
  fineness: Ints,
  columns: Floats,
  y: i32,
  depth: Floats,
  thresholds: Floats,
): Ints {
  const turf = layerNumbered(TURF_LAYER);
  const patches = patchesAt(east, north, patchMeters);
  let image = splatInt(i32(turf)),
    tint = tintOfCorners(columns, depth);
  let u = times(east, 1 / TURF_METERS),
    v = times(north, 1 / TURF_METERS),
    scaled = repeated(fineness, 1 / TURF_METERS);
  if ((covers & 15) !== 0) {
    const fray = frayOf(patches, thresholds);
    const isSand = shows(SAND, covers, fray, columns, depth),
      isSnow = shows(SNOW, covers, fray, columns, depth);
    const isEarth = shows(EARTH, covers, fray, columns, depth),
      isOnTop = or(isSnow, isEarth);
    const isRock = pickInts(isOnTop, splatInt(0), shows(ROCK, covers, fray, columns, depth));
    image = pickInts(isRock, layerOf(ROCK), pickInts(isSand, layerOf(SAND), image));
    image = pickInts(isEarth, layerOf(EARTH), pickInts(isSnow, layerOf(SNOW), image));
    tint = pickInts(isRock, splatInt(rockTint), pickInts(or(isOnTop, isSand), splatInt(UNTINTED), tint));
    if (isAnySet(isRock)) {
      u = pick(isRock, times(alongRock(east, north), 1 / ROCK_METERS), u);
      v = pick(isRock, times(upRock(north, columns, depth), 1 / ROCK_METERS), v);
      scaled = pickInts(isRock, repeated(fineness, 1 / ROCK_METERS), scaled);
    }
  }
  const places = placesAt(image, u, v, levelWidthAt(scaled, largestOf(turf)), limitOf(turf));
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
  return color;
}

/** A cover whose image has not come is drawn with the turf's, since all must be of one size. */
// @inline
function layerOf(cover: i32): Ints {
  const own = layerNumbered(TURF_LAYER + 1 + cover),
    turf = layerNumbered(TURF_LAYER);
  return splatInt(i32(widthOf(own) === widthOf(turf) ? own : turf));
}
