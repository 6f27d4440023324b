export type { default as Jolt } from 'jolt-physics/wasm';
export {
  type BodyShape,
  type BodySpec,
  type Motion,
  type Placed,
  type Rig,
  type RigidBody,
  SPEED_MAX,
  speedOf,
} from './body.ts';
export { type Contact, CONTACT_SPEED_MIN } from './contacts.ts';
export { BODY_SIZE, fitShape } from './fitting.ts';
export type { Joint, JointSpec, Motor } from './joints.ts';
export { freeBytes, jolt, type JoltModule, loadJolt } from './jolt/load.ts';
export { GRAVITY, PENETRATION_SLOP_METERS, Layer } from './jolt/world.ts';
export { AWAKE_MAX, Physics, type PhysicsOptions } from './physics.ts';
export { REGIONS_MAX } from './regions.ts';
export { joinedTo } from './staging.ts';
export { soundAt } from './statics/ground.ts';
export { nearestTo, pointOf, vectorOf, velocityAt } from './touch.ts';
