// Land whose covers blend from vertex to vertex, as `writeLandVertex` has it. Each pixel takes one cover.
import { COVERS, WHITE } from '../../src/layout';
import { lightTexels, partOf } from '../colormaps';
import { alphaOf, coarsenessOfTriangle, finenessAt, readImage, repeated } from '../images';
import {
  add,
  and,
  div,
  Floats,
  Ints,
  isAnySet,
  LANES,
  less,
  lesser,
  loadFloats,
  loadInts,
  mul,
  or,
  pick,
  pickInts,
  plus,
  splat,
  splatInt,
  storeFloats,
  times,
  toFloats,
  within,
} from '../lanes';
import { enterLitRow } from '../lighting';
import { cornerOf, enterRow, NEARNESS, planeAt, setCorner, spreadCorners, SUN, TINT, U, V, valueAt } from '../planes';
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
import { brighten, EARTH, HEIGHT, ROCK, SAND, setShare, shows, SNOW, tintOfCorners, UNTINTED } from './covers';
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

export function paintLand(a: i32, b: i32, c: i32): void {
  const first = groundAt(a);
  const covers = enterCorner(0, first) | enterCorner(1, groundAt(b)) | enterCorner(2, groundAt(c));
  enterGround(a, b, c);
  const slots = covers !== 0 || isPainted ? 16 : 8;
  spreadCorners(slots);
  const tiles = f32(load<u8>(first + ROADS)),
    tileX = tileOf(PAINTED, tiles),
    tileY = tileOf(PAINTED + 1, tiles);
  const tile = isPainted ? layerNumbered(FIRST_TILE_LAYER + i32(tileY * tiles + tileX)) : 0;
  const tileRepeats = isPainted ? tilesPerMeter() : 1;
  const isLevel = normalOf(first, 2) > 0.8,
    facesEast = !isLevel && abs(normalOf(first, 0)) > abs(normalOf(first, 1));
  const sand = colorOfCover(SAND),
    snow = colorOfCover(SNOW),
    earth = colorOfCover(EARTH);
  const coarseness = splatInt(coarsenessOfTriangle()),
    isStencilled = usesStencil(),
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
        const fray = add(patches, times(plus(thresholds, -0.5), 0.12));
        const isSand = shows(SAND, covers, fray, columns, depth);
        const isRock = shows(ROCK, covers, fray, columns, depth);
        const isSnow = shows(SNOW, covers, fray, columns, depth);
        const isEarth = shows(EARTH, covers, fray, columns, depth);
        const isOnTop = or(isSnow, isEarth),
          isGrainy = or(isOnTop, pickInts(isRock, splatInt(0), isSand));
        if (isAnySet(isRock)) {
          const along = facesEast ? north : east,
            up = isLevel ? north : valueAt(HEIGHT, columns, depth);
          texels = pickInts(isRock, readLayer(ROCK_LAYER, along, up, fineness, ROCK_METERS), texels);
          tint = pickInts(isRock, splatInt(UNTINTED), tint);
        }
        if (isAnySet(isGrainy)) {
          const grain = times(
            toFloats(alphaOf(readLayer(GRAINS_LAYER, east, north, fineness, GRASS_METERS))),
            1.0 / 128,
          );
          shade = pick(isGrainy, mul(shade, grain), shade);
          texels = pickInts(isGrainy, splatInt(WHITE), texels);
          tint = pickInts(
            isEarth,
            splatInt(earth),
            pickInts(isSnow, splatInt(snow), pickInts(isGrainy, splatInt(sand), tint)),
          );
        }
      }
      storeFloats(pixel + toDepths, pick(covered, nearness, before));
      putColor(
        pixel,
        old,
        brighten(lightTexels(groundMap(), texels, groundLevelAt(shade, columns, y, depth, thresholds)), tint),
        covered,
        isStencilled,
      );
    }
  }
}
