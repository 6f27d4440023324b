import type { Transform, Plane, Quat, Sphere, Vec3 } from '@portalspace/space';
import { f32, type Layout, struct, u32 } from '../layout.ts';

/** A placed GfxObj or Setup, in landblock space. */
export interface Stab {
  modelId: number;
  frame: Transform;
}

export const vec3: Layout<Vec3> = {
  bytesMin: 12,
  read: (r) => [r.f32(), r.f32(), r.f32()],
  write: (w, v) => v.forEach((value) => w.f32(value)),
};
export const frame = struct<Transform>({ origin: vec3, rotation: struct<Quat>({ w: f32, x: f32, y: f32, z: f32 }) });
export const plane = struct<Plane>({ normal: vec3, d: f32 });
export const sphere = struct<Sphere>({ center: vec3, radius: f32 });
export const stab = struct<Stab>({ modelId: u32, frame });
