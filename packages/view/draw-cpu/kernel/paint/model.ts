// Lights the corners of a model's triangle, by the formulas of the WebGL shaders, and has its spans filled.
import {
  BAKED,
  FULL_LEVEL,
  IN_SKY,
  MODEL_AMBIENT,
  MODEL_LEVELS,
  NIGHT,
  ROOM_AMBIENT,
  SKINNED,
  SUN_DIRECTION,
  SUN_LEVELS,
  SUNLIGHT,
  UNIT_LEVELS,
  VEIL,
} from '../../src/layout';
import { DAYLIGHT_MAP, LEVEL_MAX, LEVEL_MIN, WHITE_MAP } from '../colormaps';
import { imageNumbered } from '../images';
import { clamp, greater, lesser } from '../lanes';
import { lightEvenly, lightOutdoors } from '../lighting';
import {
  byteAt,
  COLOR,
  DIFFUSE,
  FLAGS,
  IMAGE,
  JOINT,
  LAMPLIGHT,
  LUMINOSITY,
  NORMAL,
  UV,
  VERTEX_BYTES,
} from '../model-vertex';
import { cornerOf, LEVEL, setCorner, SUN, TINT, U, V } from '../planes';
import { along, isFlat, uniform } from '../uniforms';
import { depthOf } from '../vertices';
import { hazeAt } from './sky';
import { CLAMPS_U, fillBlended, fillCaster, fillSolid, MIRRORS_U, setSurface, setTint, tintByCorners } from './surface';

const CLAMPS = 1;
const ADDITIVE = 2;
const SHUTTER = 4;
const BLENDED = 8;
const WRAPS = 3 * (CLAMPS_U | MIRRORS_U);
const PER_BYTE: f32 = 1.0 / 255;
/** An instance starts with its lamplight, its share of daylight, the lamplight's direction, and a number of several uses. */
const DAYLIGHT: usize = 12;
const TOWARDS_LAMP: usize = 16;
const MARK: usize = 28;
export const LOOK_BYTES: usize = 32;
export const JOINT_BYTES: usize = 48;
/** A window seen from afar at night. */
const WINDOW: usize = memory.data<f32>([0.9, 0.68, 0.42]);
/** Corners whose tints differ by less than this many 256ths count as alike. */
const TINT_TOLERANCE: f32 = 3;

let vertices: usize = 0;
let instance: usize = 0;
let kind: i32 = 0;
let manner: i32 = 0;
/** What a sky object has in place of its surfaces' own. A negative one leaves theirs. */
let skyOpacity: f32 = 1;
let skyLuminosity: f32 = -1;
let skyDiffuse: f32 = -1;
let scrollU: f32 = 0;
let scrollV: f32 = 0;
/** Of the corner that was last read. */
let facingX: f32 = 0;
let facingY: f32 = 0;
let facingZ: f32 = 0;

export function setModel(meshVertices: usize, meshKind: i32, look: usize, drawn: i32): void {
  vertices = meshVertices;
  kind = meshKind;
  instance = look;
  manner = drawn;
}

export function setSkyObject(opacity: f32, luminosity: f32, diffuse: f32, u: f32, v: f32): void {
  skyOpacity = opacity;
  skyLuminosity = luminosity;
  skyDiffuse = diffuse;
  scrollU = u;
  scrollV = v;
}

function vertexAt(index: i32): usize {
  return vertices + index * VERTEX_BYTES;
}

// @inline
function dotAt(vector: usize, x: f32, y: f32, z: f32): f32 {
  return load<f32>(vector) * x + load<f32>(vector, 4) * y + load<f32>(vector, 8) * z;
}

// @inline
function face(vertex: usize): void {
  const rows = instance + LOOK_BYTES + JOINT_BYTES * load<u8>(vertex + JOINT);
  const x = f32(load<i8>(vertex + NORMAL)),
    y = f32(load<i8>(vertex + NORMAL + 1)),
    z = f32(load<i8>(vertex + NORMAL + 2));
  const east = dotAt(rows, x, y, z),
    north = dotAt(rows + 16, x, y, z),
    up = dotAt(rows + 32, x, y, z);
  const scale = f32(1) / sqrt<f32>(east * east + north * north + up * up + 1e-12);
  facingX = east * scale;
  facingY = north * scale;
  facingZ = up * scale;
}

// @inline
function sunwardOfFacing(): f32 {
  return along(SUN_DIRECTION, facingX, facingY, facingZ);
}
/** Light from the sky is not quite even, which keeps the shape of things in the shade. */
// @inline
function skylightOfFacing(): f32 {
  return 0.97 + 0.12 * facingZ + 0.07 * sunwardOfFacing();
}
// @inline
function lamplightOf(vertex: usize, channel: i32): f32 {
  return kind === SKINNED ? 0 : PER_BYTE * byteAt(vertex, LAMPLIGHT + channel);
}

/** One channel of a corner's own colour and of its instance's tint, in 256ths. */
// @inline
function paintOf(vertex: usize, channel: i32): f32 {
  const tint = ~(i32(greater(0, -load<f32>(instance + MARK))) >> (16 - 8 * channel)) & 0xff;
  return byteAt(vertex, COLOR + channel) * f32(tint) * (256 * PER_BYTE * PER_BYTE);
}

// @inline
function setUv(corner: i32, vertex: usize): void {
  setCorner(corner, U, load<f32>(vertex + UV));
  setCorner(corner, V, load<f32>(vertex + UV + 4));
}

/** A corner outdoors needs only a level, since the daylight's colormap has the colours of the light. */
// @inline
function lightByDay(corner: i32, vertex: usize, glow: f32): f32 {
  face(vertex);
  const own = glow + PER_BYTE * byteAt(vertex, LUMINOSITY) + lamplightOf(vertex, 1);
  const shaded = clamp(uniform(MODEL_LEVELS) * skylightOfFacing() + uniform(UNIT_LEVELS) * own, LEVEL_MIN, LEVEL_MAX);
  const sun = clamp(
    uniform(SUN_LEVELS) * PER_BYTE * byteAt(vertex, DIFFUSE) * sunwardOfFacing(),
    0,
    LEVEL_MAX - shaded,
  );
  setCorner(corner, LEVEL, shaded + sun);
  setCorner(corner, SUN, sun);
  return sun;
}

/** One channel of the light on the corner that was last faced. */
// @inline
function lightOf(vertex: usize, channel: i32): f32 {
  const luminosity = PER_BYTE * byteAt(vertex, LUMINOSITY),
    ambient = uniform(ROOM_AMBIENT + channel);
  const own = ambient + luminosity + lamplightOf(vertex, channel);
  // Where the lamps are strong every face is at its brightest, and only its direction tells one from the next.
  if (manner === BAKED)
    return lesser(1, own) * lesser(1, 0.9 + 0.06 * facingX + 0.03 * facingY + 0.1 * facingZ + luminosity);
  const sun = uniform(SUNLIGHT + channel) * greater(0, sunwardOfFacing());
  const diffuse = PER_BYTE * byteAt(vertex, DIFFUSE),
    sky = uniform(MODEL_AMBIENT + channel);
  if (manner === IN_SKY)
    return lesser(
      1,
      sky + (skyLuminosity < 0 ? luminosity : skyLuminosity) + (skyDiffuse < 0 ? diffuse : skyDiffuse) * sun,
    );
  const lamp =
    load<f32>(instance + 4 * channel) * greater(0, 0.5 + dotAt(instance + TOWARDS_LAMP, facingX, facingY, facingZ));
  return lesser(
    1,
    own + lamp / 1.5 + load<f32>(instance + DAYLIGHT) * (sky * skylightOfFacing() - ambient + diffuse * sun),
  );
}

/** Any other corner takes white light as bright as its brightest channel, and the light's hue as a tint. */
function lightInColor(corner: i32, vertex: usize): void {
  face(vertex);
  const red = isFlat ? f32(1) : lightOf(vertex, 0),
    green = isFlat ? f32(1) : lightOf(vertex, 1),
    blue = isFlat ? f32(1) : lightOf(vertex, 2);
  const brightest = greater(0.001, greater(greater(red, green), blue));
  setCorner(corner, LEVEL, f32(FULL_LEVEL) * brightest + LEVEL_MIN);
  setCorner(corner, TINT, (paintOf(vertex, 0) * greater(0, red)) / brightest);
  setCorner(corner, TINT + 1, (paintOf(vertex, 1) * greater(0, green)) / brightest);
  setCorner(corner, TINT + 2, (paintOf(vertex, 2) * greater(0, blue)) / brightest);
}

// @inline
function isEven(slot: i32): bool {
  return abs(cornerOf(1, slot) - cornerOf(0, slot)) + abs(cornerOf(2, slot) - cornerOf(0, slot)) < TINT_TOLERANCE;
}

// @inline
function wholeOf(parts: f32): i32 {
  return i32(clamp(parts, 0, 256) + 0.5);
}

function chooseTint(): void {
  if (!isEven(TINT) || !isEven(TINT + 1) || !isEven(TINT + 2)) tintByCorners();
  else setTint(wholeOf(cornerOf(0, TINT)), wholeOf(cornerOf(0, TINT + 1)), wholeOf(cornerOf(0, TINT + 2)));
}

/** From afar a window is dark by day, and lit by night. */
function windowOf(vertex: usize, channel: i32): i32 {
  const byDay: f32 = 2.5 * paintOf(vertex, channel);
  return wholeOf(byDay + uniform(NIGHT) * (256 * load<f32>(WINDOW + 4 * channel) - byDay));
}

// @inline
function tintOutdoors(first: usize, second: usize, third: usize, isShutter: bool): void {
  const color = load<i32>(first + COLOR);
  if (isShutter) setTint(windowOf(first, 0), windowOf(first, 1), windowOf(first, 2));
  else if (color === load<i32>(second + COLOR) && color === load<i32>(third + COLOR))
    setTint(wholeOf(paintOf(first, 0)), wholeOf(paintOf(first, 1)), wholeOf(paintOf(first, 2)));
  else {
    for (let channel = 0; channel < 3; channel++) {
      setCorner(0, TINT + channel, paintOf(first, channel));
      setCorner(1, TINT + channel, paintOf(second, channel));
      setCorner(2, TINT + channel, paintOf(third, channel));
    }
    chooseTint();
  }
}

// @inline
function enterSurface(first: usize, second: usize, third: usize, colormap: usize): void {
  const flags = i32(load<u8>(first + FLAGS));
  setSurface(imageNumbered(load<u16>(first + IMAGE)), (flags & WRAPS) | ((flags & CLAMPS) * 3 * CLAMPS_U), colormap);
  setUv(0, first);
  setUv(1, second);
  setUv(2, third);
}

function fillSkyObject(vertex: usize, opacity: f32, cover: f32): void {
  if (scrollU !== 0 || scrollV !== 0) setSurface(imageNumbered(load<u16>(vertex + IMAGE)), 0, WHITE_MAP);
  for (let corner = 0; corner < 3; corner++) {
    setCorner(corner, U, cornerOf(corner, U) + scrollU);
    setCorner(corner, V, cornerOf(corner, V) + scrollV);
  }
  fillBlended(opacity * skyOpacity * (1 - uniform(VEIL)), cover, true);
}

export function paintModel(a: i32, b: i32, c: i32): void {
  const first = vertexAt(a),
    second = vertexAt(b),
    third = vertexAt(c);
  const flags = i32(load<u8>(first + FLAGS)),
    mark = load<f32>(instance + MARK);
  const isShutter = (flags & SHUTTER) !== 0 && manner !== BAKED;
  if (isShutter && mark < 0.5) return;
  const isOutdoors = !isFlat && manner !== BAKED && manner !== IN_SKY && load<f32>(instance + DAYLIGHT) >= 1;
  enterSurface(first, second, third, isOutdoors ? DAYLIGHT_MAP : WHITE_MAP);
  if (isOutdoors) {
    const glow: f32 = isShutter ? uniform(NIGHT) : 0;
    const sun = lightByDay(0, first, glow) + lightByDay(1, second, glow) + lightByDay(2, third, glow);
    lightOutdoors(a, b, c, facingX, facingY, facingZ, sun > 0);
    tintOutdoors(first, second, third, isShutter);
  } else {
    lightInColor(0, first);
    lightInColor(1, second);
    lightInColor(2, third);
    lightEvenly();
    chooseTint();
  }

  const isBlended = (flags & BLENDED) !== 0;
  if (!isBlended && manner !== IN_SKY) return fillSolid();
  const opacity: f32 = isBlended
      ? (PER_BYTE / 3) * (byteAt(first, COLOR + 3) + byteAt(second, COLOR + 3) + byteAt(third, COLOR + 3))
      : 1,
    cover = f32((flags & ADDITIVE) === 0);
  if (manner === IN_SKY) return fillSkyObject(first, opacity, cover);
  // The fog has been laid by now, so what is blended fades into it.
  const clearness: f32 = isOutdoors ? 1 - hazeAt(lesser(depthOf(a), lesser(depthOf(b), depthOf(c)))) : 1;
  fillBlended(opacity * clearness * (mark > 0 && mark < 0.5 ? 1 - 2 * mark : 1), cover, false);
}

export function paintCaster(a: i32, b: i32, c: i32): void {
  enterSurface(vertexAt(a), vertexAt(b), vertexAt(c), WHITE_MAP);
  fillCaster();
}
