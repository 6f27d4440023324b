import { f32, type Layout, struct, u32 } from '../layout.ts';

export type Vec3 = [x: number, y: number, z: number];

/** As stored, only about six digits of a rotation are unit length. */
export interface Quat {
  w: number;
  x: number;
  y: number;
  z: number;
}

/** A local point p lies at `origin + rotation·p`. */
export interface Frame {
  origin: Vec3;
  rotation: Quat;
}

/** The signed distance of p is `normal·p + d`. */
export interface Plane {
  normal: Vec3;
  d: number;
}

export interface Sphere {
  center: Vec3;
  radius: number;
}

/** A placed GfxObj or Setup, in landblock space. */
export interface Stab {
  modelId: number;
  frame: Frame;
}

export const vec3: Layout<Vec3> = {
  bytesMin: 12,
  read: (r) => [r.f32(), r.f32(), r.f32()],
  write: (w, v) => v.forEach((value) => w.f32(value)),
};
export const frame = struct<Frame>({ origin: vec3, rotation: struct<Quat>({ w: f32, x: f32, y: f32, z: f32 }) });
export const plane = struct<Plane>({ normal: vec3, d: f32 });
export const sphere = struct<Sphere>({ center: vec3, radius: f32 });
export const stab = struct<Stab>({ modelId: u32, frame });
