import type { Solid } from '@portalspace/mover';
import { normalizeRotation, type Point, type Quat, rotationOfMatrix } from '@portalspace/space';
import type Jolt from 'jolt-physics/wasm';
import { jolt } from '../jolt/load.ts';
import { point, rotation } from '../jolt/values.ts';

export interface Pose {
  position: Point;
  rotation: Quat;
}

/** What a region's parts need of it. */
export interface Site {
  readonly origin: { x: number; y: number };
  /** The mover's `layerOf`. */
  readonly layer: number;
  readonly bodies: Jolt.BodyInterface;
}

/** A region holds as many bodies as it has room for. */
export class RegionFull extends Error {}

export function poseOfSolid({ matrix: m }: Solid): Pose {
  const rows = Float32Array.of(m[0], m[3], m[6], 0, m[1], m[4], m[7], 0, m[2], m[5], m[8], 0);
  return { position: { x: m[9], y: m[10], z: m[11] }, rotation: normalizeRotation(rotationOfMatrix(rows, 0)) };
}

/** Makes a body of `settings`, and frees them. */
export function addBody(bodies: Jolt.BodyInterface, settings: Jolt.BodyCreationSettings): Jolt.Body {
  const body = bodies.CreateBody(settings);
  jolt.destroy(settings);
  if (jolt.getPointer(body) === 0) throw new RegionFull();
  bodies.AddBody(body.GetID(), jolt.EActivation_DontActivate);
  return body;
}

/** Adds something that no body can move, and takes over the reference to its shape. One that is an entity may move by itself. */
export function addFixed(site: Site, shape: Jolt.Shape, pose: Pose, layer: number, entityId = 0): Jolt.Body {
  const { origin, bodies } = site;
  const { x, y, z } = pose.position;
  const motion = entityId ? jolt.EMotionType_Kinematic : jolt.EMotionType_Static;
  const at = point(x - origin.x, y - origin.y, z);
  const settings = new jolt.BodyCreationSettings(shape, at, rotation(pose.rotation), motion, layer);
  shape.Release();
  settings.mFriction = 1;
  settings.mUserData = entityId;
  // A mesh has no mass, and Jolt wants one of whatever can move.
  settings.mOverrideMassProperties = jolt.EOverrideMassProperties_MassAndInertiaProvided;
  settings.mMassPropertiesOverride.mMass = 1;
  return addBody(bodies, settings);
}
