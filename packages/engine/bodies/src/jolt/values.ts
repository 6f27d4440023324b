// Jolt's vectors live on its heap. These are made once and refilled, so each is good until the next call with its index.
import type { Quat, Vec3 } from '@portalspace/space';
import type Jolt from 'jolt-physics/wasm';
import { jolt } from './load.ts';

const vectors: Jolt.Vec3[] = [];
let place: Jolt.RVec3 | undefined;
let turn: Jolt.Quat | undefined;

export function vector(x: number, y: number, z: number, index = 0): Jolt.Vec3 {
  const value = (vectors[index] ??= new jolt.Vec3());
  value.Set(x, y, z);
  return value;
}

export function point(x: number, y: number, z: number): Jolt.RVec3 {
  place ??= new jolt.RVec3();
  place.Set(x, y, z);
  return place;
}

export function rotation({ x, y, z, w }: Quat): Jolt.Quat {
  turn ??= new jolt.Quat();
  turn.Set(x, y, z, w);
  return turn;
}

/** Where a vector's or a quaternion's floats start in `HEAPF32`. */
export const floatsOf = (value: Jolt.Vec3 | Jolt.RVec3 | Jolt.Quat): number => jolt.getPointer(value) >> 2;

export function copyOf(value: Jolt.Vec3 | Jolt.RVec3): Vec3 {
  const at = floatsOf(value);
  return [jolt.HEAPF32[at], jolt.HEAPF32[at + 1], jolt.HEAPF32[at + 2]];
}
