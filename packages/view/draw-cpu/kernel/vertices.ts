// Brings a mesh's vertices into the target. A placed vertex has its column, row and nearness, and a number that is 0
// unless it needs clipping. Then come those three times its depth, and the depth.
import { RAY, SIDE_MAX, VIEW } from '../src/layout';
import { clamp, greater, lesser, project, transform } from './lanes';
import { mayShowWithin } from './spans';
import { GUARD } from './target';
import { addressOf, along } from './uniforms';

export const PLACED_BYTES: usize = 32;
export const UNDIVIDED: usize = 16;
export const MATRIX_BYTES: usize = 64;
/** A matrix for each joint, from the mesh's own space to the target's. */
export const MATRICES: usize = memory.data(256 * 64, 16);
/** Room for the corners of a box, a sprite or a portal. */
const LOOSE: usize = memory.data(8 * 32, 16);

let room: usize = heap.alloc(0);
let roomBytes: usize = 0;
/** Where the vertex numbered 0 is placed, or would be. */
export let placed: usize = LOOSE;

/** For the vertices from `low` to just before `high`. */
export function makeRoom(low: i32, high: i32): void {
  const bytes: usize = (high - low) * PLACED_BYTES;
  if (bytes > roomBytes) {
    heap.free(room);
    room = heap.alloc(bytes);
    roomBytes = bytes;
  }
  placed = room - low * PLACED_BYTES;
}

export function useLoose(): void {
  placed = LOOSE;
}
export function placedAt(vertex: i32): usize {
  return placed + vertex * PLACED_BYTES;
}
export function depthOf(vertex: i32): f32 {
  return load<f32>(placedAt(vertex), 28);
}

/** A vector of three uniforms, times a vertex's column and row, each times its depth, and that depth. */
// @inline
export function alongPlaced(place: i32, vertex: i32): f32 {
  const at = placedAt(vertex);
  return along(place, load<f32>(at, 16), load<f32>(at, 20), load<f32>(at, 28));
}

/** One axis of where a vertex is, from the eye. */
export function pointOf(vertex: i32, axis: i32): f32 {
  return alongPlaced(RAY + 3 * axis, vertex);
}

/** `rows` are the three of a matrix that leads to points relative to the eye. */
export function setMatrix(joint: i32, rows: usize): void {
  for (let column = 0; column < 4; column++) {
    const at = rows + 4 * column,
      out = MATRICES + joint * MATRIX_BYTES + 16 * column;
    transform(out, addressOf(VIEW), load<f32>(at), load<f32>(at, 16), load<f32>(at, 32), f32(column === 3), false);
  }
}

// @inline
export function place(out: usize, matrix: usize, x: f32, y: f32, z: f32): void {
  transform(out + UNDIVIDED, matrix, x, y, z, 1, false);
  project(out, out + UNDIVIDED, GUARD);
}

/** Places a point that is relative to the eye. */
export function placeLoose(corner: i32, x: f32, y: f32, z: f32): void {
  place(LOOSE + corner * PLACED_BYTES, addressOf(VIEW), x, y, z);
}

/** For vertices that start with their position, and that the first matrix alone moves. */
export function placeRigid(vertices: usize, vertexBytes: usize, low: i32, high: i32): void {
  const end = placedAt(high);
  for (let out = placedAt(low), at = vertices + low * vertexBytes; out !== end; out += PLACED_BYTES, at += vertexBytes)
    place(out, MATRICES, load<f32>(at), load<f32>(at, 4), load<f32>(at, 8));
}

/** False if a box, which the first matrix moves, is surely beside the target or behind what that already shows. */
export function mayShow(box: usize): bool {
  let minX = f32.MAX_VALUE,
    minY = f32.MAX_VALUE,
    maxX = -f32.MAX_VALUE,
    maxY = -f32.MAX_VALUE,
    nearest: f32 = 0;
  let behind = 0;
  for (let corner = 0; corner < 8; corner++) {
    const x = load<f32>(box + 12 * (corner & 1)),
      y = load<f32>(box + 6 * (corner & 2), 4);
    place(LOOSE, MATRICES, x, y, load<f32>(box + 3 * (corner & 4), 8));
    behind += i32(!(load<f32>(LOOSE, 28) > 0));
    minX = lesser(minX, load<f32>(LOOSE));
    maxX = greater(maxX, load<f32>(LOOSE));
    minY = lesser(minY, load<f32>(LOOSE, 4));
    maxY = greater(maxY, load<f32>(LOOSE, 4));
    nearest = greater(nearest, load<f32>(LOOSE, 8));
  }
  if (behind > 0) return behind < 8;
  const margin: f32 = 0.01,
    limit = f32(SIDE_MAX);
  return mayShowWithin(
    clamp(minX - margin, 0, limit),
    clamp(minY - margin, 0, limit),
    clamp(maxX + margin, 0, limit),
    clamp(maxY + margin, 0, limit),
    nearest,
  );
}
