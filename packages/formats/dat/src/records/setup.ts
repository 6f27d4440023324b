import type { Transform, Sphere, Vec3 } from '@portalspace/space';
import { array, f32, i32, list, map, struct, u32 } from '../layout.ts';
import { type Pose, pose } from './animation.ts';
import { frame, sphere, vec3 } from './primitives.ts';

export const SetupFlag = { parents: 0x1, scales: 0x2, freeHeading: 0x4, physicsTree: 0x8 } as const;
export const PlacementKey = { default: 0, resting: 101 } as const;

export interface PartLocation {
  part: number;
  frame: Transform;
}

export interface Cylinder {
  /** The centre of its bottom. */
  base: Vec3;
  radius: number;
  height: number;
}

export interface Light {
  frame: Transform;
  color: number;
  intensity: number;
  falloff: number;
  coneAngle: number;
}

/** A model of several parts, each a GfxObj. An id of 0 means none. */
export interface Setup {
  id: number;
  flags: number;
  parts: number[];
  parents?: number[];
  scales?: Vec3[];
  holdingLocations: Map<number, PartLocation>;
  connectionPoints: Map<number, PartLocation>;
  placements: Map<number, Pose>;
  cylinders: Cylinder[];
  spheres: Sphere[];
  height: number;
  radius: number;
  stepUp: number;
  stepDown: number;
  sortingSphere: Sphere;
  selectionSphere: Sphere;
  lights: Map<number, Light>;
  defaultAnimation: number;
  defaultScript: number;
  defaultMotionTable: number;
  defaultSoundTable: number;
  defaultScriptTable: number;
}

/** It has no parts, no size and no defaults. */
export const blankSetup = (): Setup => ({
  id: 0,
  flags: 0,
  parts: [],
  holdingLocations: new Map(),
  connectionPoints: new Map(),
  placements: new Map(),
  cylinders: [],
  spheres: [],
  height: 0,
  radius: 0,
  stepUp: 0,
  stepDown: 0,
  sortingSphere: { center: [0, 0, 0], radius: 0 },
  selectionSphere: { center: [0, 0, 0], radius: 0 },
  lights: new Map(),
  defaultAnimation: 0,
  defaultScript: 0,
  defaultMotionTable: 0,
  defaultSoundTable: 0,
  defaultScriptTable: 0,
});

const locations = map(u32, struct<PartLocation>({ part: i32, frame }));

export const setup = struct<Setup>({
  id: u32,
  flags: u32,
  parts: list(u32),
  parents: ({ flags, parts }) => (flags & SetupFlag.parents ? array(u32, parts.length) : undefined),
  scales: ({ flags, parts }) => (flags & SetupFlag.scales ? array(vec3, parts.length) : undefined),
  holdingLocations: locations,
  connectionPoints: locations,
  placements: ({ parts }) => map(u32, pose(parts.length)),
  cylinders: list(struct<Cylinder>({ base: vec3, radius: f32, height: f32 })),
  spheres: list(sphere),
  height: f32,
  radius: f32,
  stepUp: f32,
  stepDown: f32,
  sortingSphere: sphere,
  selectionSphere: sphere,
  lights: map(u32, struct<Light>({ frame, color: u32, intensity: f32, falloff: f32, coneAngle: f32 })),
  defaultAnimation: u32,
  defaultScript: u32,
  defaultMotionTable: u32,
  defaultSoundTable: u32,
  defaultScriptTable: u32,
});
