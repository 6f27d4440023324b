// Draws particles and glows, as soft discs.
import { DISC_IMAGE, FULL_LEVEL, RIGHT, UP } from '../src/layout';
import { LEVEL_MIN, partOf, WHITE_MAP } from './colormaps';
import { imageNumbered } from './images';
import { clamp } from './lanes';
import { lightEvenly } from './lighting';
import { CLAMPS_U, fillBlended, setSurface, setTint } from './paint/surface';
import { LEVEL, setCorner, U, V } from './planes';
import { drawTriangles, QUAD } from './triangles';
import { uniform } from './uniforms';
import { depthOf, placeLoose, useLoose } from './vertices';

const SPRITE_BYTES: usize = 32;

let opacity: f32 = 0;
let cover: f32 = 0;

/** A quad's corners go round it. */
function isRight(vertex: i32): bool {
  return vertex === 1 || vertex === 2;
}
function isUp(vertex: i32): bool {
  return vertex >= 2;
}

/** Prepares a corner of something that no light falls on. */
export function setUnlit(corner: i32, vertex: i32): void {
  setCorner(corner, U, f32(isRight(vertex)));
  setCorner(corner, V, f32(isUp(vertex)));
  setCorner(corner, LEVEL, f32(FULL_LEVEL) + LEVEL_MIN);
}

function paintSprite(a: i32, b: i32, c: i32): void {
  setUnlit(0, a);
  setUnlit(1, b);
  setUnlit(2, c);
  fillBlended(opacity, cover, false);
}

/** One axis of a corner. A sprite whose radius is negative lies level. */
function cornerAt(sprite: usize, vertex: i32, axis: i32): f32 {
  const radius = load<f32>(sprite, 12);
  const right = radius < 0 ? f32(axis === 0) : uniform(RIGHT + axis),
    up = radius < 0 ? f32(axis === 1) : uniform(UP + axis);
  return load<f32>(sprite + 4 * axis) + radius * ((isRight(vertex) ? right : -right) + (isUp(vertex) ? up : -up));
}

export function drawSprites(sprites: usize, count: i32): void {
  useLoose();
  lightEvenly();
  setSurface(imageNumbered(DISC_IMAGE), 3 * CLAMPS_U, WHITE_MAP);
  for (let i = 0; i < count; i++) {
    const at = sprites + i * SPRITE_BYTES;
    for (let vertex = 0; vertex < 4; vertex++)
      placeLoose(vertex, cornerAt(at, vertex, 0), cornerAt(at, vertex, 1), cornerAt(at, vertex, 2));
    // One that drifts past the eye fades, where it would fill the picture and then vanish.
    opacity = clamp((0.5 * (depthOf(0) + depthOf(2)) - 0.15) / 0.75, 0, 1);
    cover = load<f32>(at, 28);
    setTint(partOf(load<f32>(at, 16)), partOf(load<f32>(at, 20)), partOf(load<f32>(at, 24)));
    if (opacity > 0) drawTriangles(QUAD, 6, true, paintSprite);
  }
}
