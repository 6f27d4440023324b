export { type Body, createBody, type Gait, gaitOf, GAITS, type MoveInput, TICK_SECONDS } from './body.ts';
export type { Collider } from './colliders.ts';
export {
  type BoxSize,
  boxShape,
  entityCollider,
  flattenShape,
  type PlainShape,
  reviveShape,
} from './entity-colliders.ts';
export { OVERHANG_METERS } from './load/clutter.ts';
export { type LandblockCollision, loadCollision } from './load/collision.ts';
export { loadShape, shapeOfTriangles } from './load/record-shapes.ts';
export type { Shape } from './load/shape.ts';
export { stepBody } from './move/step.ts';
export { rayHitsBody } from './query/casts.ts';
export { locate } from './query/locate.ts';
export { settle } from './query/settle.ts';
export { type Sweep, sweepSphere, trackCell } from './query/sweep.ts';
export { terrainAt } from './query/terrain.ts';
export { type CollisionSpace, createCollisionSpace, isSealed, landblocksNeededAt } from './space.ts';
export { type Area, describeArea, type Hollow, layerOf, type Square, SURFACE_LAYER } from './query/area.ts';
export { type Box, boxAround, overlaps } from './box.ts';
export type { Solid } from './load/solid.ts';
export { WALKABLE_NORMAL_Z } from './move/support.ts';
export { paceOf } from './move/step.ts';
