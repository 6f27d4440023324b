// What every kind of terrain shares: its vertices and its light.
import {
  CLOUDS_IMAGE,
  FIRST_TERRAIN_IMAGE,
  FULL_LEVEL,
  OWN_PIXELS,
  SUN_DIRECTION,
  SUN_LEVELS,
  TERRAIN_LEVELS,
} from '../../src/layout';
import { DAYLIGHT_MAP, LEVEL_MAX, LEVEL_MIN, WHITE_MAP } from '../colormaps';
import { imageNumbered, placesInLevel } from '../images';
import {
  add,
  clamp,
  Floats,
  gather,
  Ints,
  masked,
  mul,
  plus,
  roundDown,
  splatInt,
  sub,
  times,
  toFloats,
  within,
} from '../lanes';
import { levelAt, lightEvenly, lightOutdoors } from '../lighting';
import { LEVEL, setCorner, SUN, U, V } from '../planes';
import { along, isFlat, uniform } from '../uniforms';

// The fields of `TERRAIN_VERTEX_LAYOUT`.
export const GROUND_BYTES: usize = 36;
export const NORMAL: usize = 12;
export const TYPES: usize = 16;
export const TILINGS: usize = 20;
export const MASKS: usize = 24;
export const ROADS: usize = 28;
export const CORNER: usize = 32;
export const CHUNK_METERS: f32 = 192;

let vertices: usize = 0;

export function setGround(address: usize): void {
  vertices = address;
}
export function groundAt(index: i32): usize {
  return vertices + index * GROUND_BYTES;
}
export function layerNumbered(layer: i32): usize {
  return imageNumbered(FIRST_TERRAIN_IMAGE + layer);
}
export function normalOf(vertex: usize, axis: i32): f32 {
  return f32(load<i8>(vertex + NORMAL + axis)) * (1 / f32(127));
}

/** `U` and `V` are metres east and north within the mesh. */
// @inline
export function lightCorner(corner: i32, vertex: usize, east: f32, north: f32, up: f32): void {
  const sunward = along(SUN_DIRECTION, east, north, up);
  const shaded = isFlat ? f32(FULL_LEVEL) + LEVEL_MIN : clamp(uniform(TERRAIN_LEVELS), LEVEL_MIN, LEVEL_MAX);
  const sun: f32 = isFlat ? 0 : clamp(uniform(SUN_LEVELS) * sunward, 0, LEVEL_MAX - shaded);
  setCorner(corner, U, load<f32>(vertex));
  setCorner(corner, V, load<f32>(vertex, 4));
  setCorner(corner, LEVEL, shaded + sun);
  setCorner(corner, SUN, sun);
}

export function lightTriangle(a: i32, b: i32, c: i32): void {
  if (isFlat) lightEvenly();
  else lightOutdoors(a, b, c, 0, 0, 1, true);
}

/** For ground whose vertices stay as they are. */
export function enterGround(a: i32, b: i32, c: i32): void {
  for (let corner = 0; corner < 3; corner++) {
    const vertex = groundAt(corner === 0 ? a : corner === 1 ? b : c);
    lightCorner(corner, vertex, normalOf(vertex, 0), normalOf(vertex, 1), normalOf(vertex, 2));
  }
  lightTriangle(a, b, c);
}

/** Broad patches, from −0.5 to 0.5. They are too faint to shimmer, so one level serves at any distance. */
// @inline
export function patchesAt(east: Floats, north: Floats, meters: f32): Floats {
  const rowBytes = 2 * OWN_PIXELS,
    level = splatInt(i32(imageNumbered(CLOUDS_IMAGE)) + rowBytes * OWN_PIXELS);
  const repeats = times(north, 1 / meters);
  const u = times(east, f32(rowBytes) / meters),
    v = times(sub(repeats, roundDown(repeats)), f32(rowBytes) * f32(OWN_PIXELS));
  const texels = gather(placesInLevel(level, u, v, splatInt(rowBytes - 2), splatInt(rowBytes * (OWN_PIXELS - 1))));
  return plus(times(toFloats(masked(texels, 0xff)), 1.0 / 255), -0.5);
}

/** The row of the colormap, dithered. `shade` multiplies the light. */
// @inline
export function groundLevelAt(shade: Floats, columns: Floats, y: i32, depth: Floats, thresholds: Floats): Floats {
  return add(within(mul(levelAt(columns, y, depth, thresholds), shade), 0, LEVEL_MAX), thresholds);
}

export function groundMap(): Ints {
  return splatInt(i32(isFlat ? WHITE_MAP : DAYLIGHT_MAP));
}
