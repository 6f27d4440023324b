// Reads the vertices of `VERTEX_LAYOUT`, and moves them by joints and morph targets.
import { clamp, project, transform } from './lanes';
import { GUARD } from './target';
import { MATRICES, MATRIX_BYTES, place, PLACED_BYTES, placedAt, UNDIVIDED } from './vertices';

export const VERTEX_BYTES: usize = 40;
export const UV: usize = 12;
export const NORMAL: usize = 20;
export const COLOR: usize = 24;
export const LUMINOSITY: usize = 28;
export const DIFFUSE: usize = 29;
export const FLAGS: usize = 30;
export const JOINT: usize = 31;
export const LAMPLIGHT: usize = 32;
export const IMAGE: usize = 36;
/** A skinned vertex has the shares of three more joints in place of its lamplight, and those joints here. */
const SECOND_JOINT: usize = 35;
const THIRD_JOINT: usize = 38;
const FOURTH_JOINT: usize = 39;
const MORPH_BYTES: usize = 32;

export function byteAt(vertex: usize, field: usize): f32 {
  return f32(load<u8>(vertex + field));
}
function matrixOf(joint: usize): usize {
  return MATRICES + MATRIX_BYTES * load<u8>(joint);
}

export function placeJointed(vertices: usize, low: i32, high: i32): void {
  const end = placedAt(high);
  for (
    let out = placedAt(low), at = vertices + low * VERTEX_BYTES;
    out !== end;
    out += PLACED_BYTES, at += VERTEX_BYTES
  )
    place(out, matrixOf(at + JOINT), load<f32>(at), load<f32>(at, 4), load<f32>(at, 8));
}

// @inline
function addShare(out: usize, vertex: usize, joint: usize, parts: f32, keep: bool): void {
  const share = parts * (1 / f32(255));
  const x = share * load<f32>(vertex),
    y = share * load<f32>(vertex, 4),
    z = share * load<f32>(vertex, 8);
  transform(out + UNDIVIDED, matrixOf(vertex + joint), x, y, z, share, keep);
}

export function placeSkinned(vertices: usize, low: i32, high: i32): void {
  const end = placedAt(high);
  for (
    let out = placedAt(low), at = vertices + low * VERTEX_BYTES;
    out !== end;
    out += PLACED_BYTES, at += VERTEX_BYTES
  ) {
    const second = byteAt(at, LAMPLIGHT),
      third = byteAt(at, LAMPLIGHT + 1),
      fourth = byteAt(at, LAMPLIGHT + 2);
    addShare(out, at, JOINT, 255 - second - third - fourth, false);
    if (second > 0) addShare(out, at, SECOND_JOINT, second, true);
    if (third > 0) addShare(out, at, THIRD_JOINT, third, true);
    if (fourth > 0) addShare(out, at, FOURTH_JOINT, fourth, true);
    project(out, out + UNDIVIDED, GUARD);
  }
}

let morphed: usize = heap.alloc(0);

function addToFloat(address: usize, amount: f32): void {
  store<f32>(address, load<f32>(address) + amount);
}
function addToShare(address: usize, amount: f32): void {
  store<u8>(address, i32(clamp(f32(load<u8>(address)) + 255 * amount, 0, 255)));
}

/** Returns a copy of some vertices, with a mesh's `morphs` added at these weights. It lasts until the next call. */
export function morph(vertices: usize, low: i32, high: i32, starts: usize, entries: usize, weights: usize): usize {
  heap.free(morphed);
  morphed = heap.alloc((high - low) * VERTEX_BYTES);
  memory.copy(morphed, vertices + low * VERTEX_BYTES, (high - low) * VERTEX_BYTES);
  for (let index = low, vertex = morphed; index < high; index++, vertex += VERTEX_BYTES) {
    const end = entries + MORPH_BYTES * load<u32>(starts + 4 * index, 4);
    for (let at = entries + MORPH_BYTES * load<u32>(starts + 4 * index); at < end; at += MORPH_BYTES) {
      const weight = load<f32>(weights + 4 * i32(load<f32>(at, 12)));
      if (weight === 0) continue;
      const movesPosition = load<f32>(at, 28) === 0;
      for (let axis = 0; axis < 3; axis++) {
        const first = weight * load<f32>(at + 4 * axis),
          second = weight * load<f32>(at + 4 * axis, 16);
        if (movesPosition) {
          addToFloat(vertex + 4 * axis, first);
          store<i8>(
            vertex + NORMAL + axis,
            i32(clamp(f32(load<i8>(vertex + NORMAL + axis)) + 127 * second, -127, 127)),
          );
          continue;
        }
        addToShare(vertex + COLOR + axis, second);
        if (axis < 2) addToFloat(vertex + UV + 4 * axis, first);
        else addToShare(vertex + COLOR + 3, first);
      }
    }
  }
  return morphed - low * VERTEX_BYTES;
}
