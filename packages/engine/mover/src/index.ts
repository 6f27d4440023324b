export {
  type Body,
  BODY_RADIUS,
  type BodySettings,
  createBody,
  facingOf,
  type Gait,
  gaitOf,
  GAITS,
  LOWER_SPHERE_HEIGHT,
  type MoveInput,
  TICK_SECONDS,
  UPPER_SPHERE_HEIGHT,
} from './body.ts';
export { type Box, boxAround, overlaps } from './box.ts';
export { type Collider, type PlacedCollider, type SolidUses, TILE_METERS, tileAlong, tileOf } from './colliders.ts';
export { boxShape, type BoxSize, entityCollider } from './entity-colliders.ts';
export { OVERHANG_METERS } from './load/clutter.ts';
export { type ChunkCollision, loadCollision } from './load/collision.ts';
export { boundsOfTriangles, shapeOfTriangles } from './load/mesh-shapes.ts';
export { loadBounds, loadShape } from './load/model-shapes.ts';
export { boxOfRoot, type Shape } from './load/shape.ts';
export type { Solid } from './load/solid.ts';
export { type Motor, type SavedMotor, settingsOf } from './motor.ts';
export { boardDeckBelow, CARRY_METERS_MAX, carryBody, fadeRide, leaveDeck } from './move/deck.ts';
export { pushBody } from './move/drift.ts';
export { isSteady, paceOf, stepBody, stepHindered, strollBody } from './move/step.ts';
export { WALKABLE_NORMAL_Z } from './move/support.ts';
export { FLOAT_METERS } from './move/swim.ts';
export { type Area, describeArea, type Hollow, layerOf, type Mesh, type Square, SURFACE_LAYER } from './query/area.ts';
export { walkBeeline } from './query/beeline.ts';
export { rayHitsBody, rayHitsBox } from './query/casts.ts';
export { escapeFrom, isAtSea, nearestShore } from './query/escape.ts';
export { floorsAt, isBottomless } from './query/floors.ts';
export { locate } from './query/locate.ts';
export { settle } from './query/settle.ts';
export { type Sweep, sweepSphere, trackCell } from './query/sweep.ts';
export { terrainAt } from './query/terrain.ts';
export { waterLevelAt } from './query/water.ts';
export {
  chunksNeededAt,
  type CollisionSpace,
  createCollisionSpace,
  isOpenToOutdoors,
  isSealed,
  roomOf,
} from './space.ts';
export { walker } from './walker.ts';
export { addRootMotion } from './move/root-motion.ts';
