// Land whose covers blend from vertex to vertex, as `writeLandVertex` has it. Each pixel takes one cover.
import { COVERS, WHITE } from '../../src/layout';
import { lightTexels, partOf } from '../colormaps';
import { alphaOf, readImage, repeated } from '../images';
import {
  Floats,
  Ints,
  isAnySet,
  lesser,
  mul,
  or,
  pick,
  pickInts,
  plus,
  splat,
  splatInt,
  times,
  toFloats,
  within,
} from '../lanes';
import { cornerOf, setCorner, TINT, U, valueAt } from '../planes';
import { isFlat, uniform } from '../uniforms';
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
  enterGround,
  groundAt,
  groundLevelAt,
  groundMap,
  layerNumbered,
  MASKS,
  normalOf,
  patchesAt,
  ROADS,
  TILINGS,
  TYPES,
} from './ground';

const GRASS_LAYER = 0;
const ROCK_LAYER = 1;
const GRAINS_LAYER = 2;
const FIRST_TILE_LAYER = 21;
const TILE_GUTTER: f32 = 1.0 / 64;
const GRASS_METERS: f32 = 8;
const ROCK_METERS: f32 = 16;
const FRAY_METERS: f32 = 48;
const PAINTED = HEIGHT + 1;

let isPainted = false;

export function setPainted(painted: bool): void {
  isPainted = painted;
}

/** Returns a bit for each cover that may show there. */
function enterCorner(corner: i32, vertex: usize): i32 {
  let covers = 0;
  for (let i = 0; i < 3; i++) setCorner(corner, TINT + i, f32(load<u8>(vertex + TYPES + i)));
  for (let cover = 0; cover < 4; cover++)
    covers |= setShare(corner, cover, f32(load<u8>(vertex + TILINGS + cover)), normalOf(vertex, 2));
  const tiles = f32(load<u8>(vertex + ROADS)) / 0xffff;
  setCorner(corner, HEIGHT, load<f32>(vertex, 8));
  setCorner(corner, PAINTED, tiles * f32(load<u16>(vertex + MASKS)));
  setCorner(corner, PAINTED + 1, tiles * f32(load<u16>(vertex + MASKS + 2)));
  return covers;
}

function tileOf(slot: i32, tiles: f32): f32 {
  return lesser(tiles - 1, floor((cornerOf(0, slot) + cornerOf(1, slot) + cornerOf(2, slot)) / 3));
}

/** How much of a tile of the painted image there is in a metre. */
function tilesPerMeter(): f32 {
  const tiles = abs(cornerOf(1, PAINTED) - cornerOf(0, PAINTED)) + abs(cornerOf(2, PAINTED) - cornerOf(0, PAINTED));
  return tiles / (abs(cornerOf(1, U) - cornerOf(0, U)) + abs(cornerOf(2, U) - cornerOf(0, U)));
}

// @inline
function inTile(slot: i32, tile: f32, columns: Floats, depth: Floats): Floats {
  return within(plus(times(plus(valueAt(slot, columns, depth), -tile), 1 - 2 * TILE_GUTTER), TILE_GUTTER), 0, 0.9999);
}

// @inline
function readLayer(layer: i32, u: Floats, v: Floats, fineness: Ints, meters: f32): Ints {
  return readImage(layerNumbered(layer), times(u, 1 / meters), times(v, 1 / meters), repeated(fineness, 1 / meters));
}

// @inline
function colorOfCover(cover: i32): i32 {
  const place = COVERS + 3 * (cover - SAND);
  return (
    (partOf(uniform(place)) >> 1) | ((partOf(uniform(place + 1)) >> 1) << 8) | ((partOf(uniform(place + 2)) >> 1) << 16)
  );
}

// Of the triangle at hand.
let covers: i32 = 0;
let tileX: f32 = 0;
let tileY: f32 = 0;
let tile: usize = 0;
let tileRepeats: f32 = 1;

/** Returns how many slots it has filled. */
export function enterLand(a: i32, b: i32, c: i32): i32 {
  const first = groundAt(a);
  covers = enterCorner(0, first) | enterCorner(1, groundAt(b)) | enterCorner(2, groundAt(c));
  enterGround(a, b, c);
  faceRock(first);
  if (!isPainted) return covers !== 0 ? 16 : 8;
  const tiles = f32(load<u8>(first + ROADS));
  tileX = tileOf(PAINTED, tiles);
  tileY = tileOf(PAINTED + 1, tiles);
  tile = layerNumbered(FIRST_TILE_LAYER + i32(tileY * tiles + tileX));
  tileRepeats = tilesPerMeter();
  return 16;
}

// @inline
export function colorOfLand(
  east: Floats,
  north: Floats,
  fineness: Ints,
  columns: Floats,
  y: i32,
  depth: Floats,
  thresholds: Floats,
): Ints {
  const patches = patchesAt(east, north, FRAY_METERS);
  let shade = isFlat ? splat(1) : plus(times(patches, 0.2), 1);
  let texels = splatInt(0),
    tint = splatInt(UNTINTED);
  if (isPainted) {
    const u = inTile(PAINTED, tileX, columns, depth),
      v = inTile(PAINTED + 1, tileY, columns, depth);
    texels = readImage(tile, u, v, repeated(fineness, tileRepeats));
  } else {
    texels = readLayer(GRASS_LAYER, east, north, fineness, GRASS_METERS);
    tint = tintOfCorners(columns, depth);
  }

  if (covers !== 0) {
    const fray = frayOf(patches, thresholds);
    const isSand = shows(SAND, covers, fray, columns, depth);
    const isRock = shows(ROCK, covers, fray, columns, depth);
    const isSnow = shows(SNOW, covers, fray, columns, depth);
    const isEarth = shows(EARTH, covers, fray, columns, depth);
    const isOnTop = or(isSnow, isEarth),
      isGrainy = or(isOnTop, pickInts(isRock, splatInt(0), isSand));
    if (isAnySet(isRock)) {
      const along = alongRock(east, north),
        up = upRock(north, columns, depth);
      texels = pickInts(isRock, readLayer(ROCK_LAYER, along, up, fineness, ROCK_METERS), texels);
      tint = pickInts(isRock, splatInt(UNTINTED), tint);
    }
    if (isAnySet(isGrainy)) {
      const grain = times(toFloats(alphaOf(readLayer(GRAINS_LAYER, east, north, fineness, GRASS_METERS))), 1.0 / 128);
      shade = pick(isGrainy, mul(shade, grain), shade);
      texels = pickInts(isGrainy, splatInt(WHITE), texels);
      tint = pickInts(
        isEarth,
        splatInt(colorOfCover(EARTH)),
        pickInts(isSnow, splatInt(colorOfCover(SNOW)), pickInts(isGrainy, splatInt(colorOfCover(SAND)), tint)),
      );
    }
  }
  return brighten(lightTexels(groundMap(), texels, groundLevelAt(shade, columns, y, depth, thresholds)), tint);
}
