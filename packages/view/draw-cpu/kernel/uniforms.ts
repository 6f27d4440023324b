// What holds for a whole frame. The host fills it in, at the places that `layout.ts` names.
import { RAY, UNIFORM_COUNT } from '../src/layout';
import { add, Floats, mul, splat, splatAt } from './lanes';

export const UNIFORMS: usize = memory.data(4 * UNIFORM_COUNT, 16);
/** Textures' own colours, with no light, shadow or fog. */
export let isFlat = false;

export function setFlat(flat: bool): void {
  isFlat = flat;
}
export function addressOf(place: i32): usize {
  return UNIFORMS + 4 * place;
}
export function uniform(place: i32): f32 {
  return load<f32>(addressOf(place));
}
export function uniforms(place: i32): Floats {
  return splatAt(addressOf(place));
}

/** A vector's dot product with (x, y, z). */
// @inline
export function along(place: i32, x: f32, y: f32, z: f32): f32 {
  return uniform(place) * x + uniform(place + 1) * y + uniform(place + 2) * z;
}

/** One axis of the point that pixels show at a depth of 1. */
// @inline
export function rayAt(axis: i32, columns: Floats, row: f32): Floats {
  const plane = RAY + 3 * axis;
  return add(mul(uniforms(plane), columns), splat(uniform(plane + 1) * row + uniform(plane + 2)));
}
