export { type Body, createBody, type Gait, gaitOf, GAITS, type MoveInput, TICK_SECONDS } from './body.ts';
export {
  type CollisionSpace,
  createCollisionSpace,
  isSealed,
  type LandblockCollision,
  landblocksNeededAt,
  loadCollision,
  locate,
  settle,
  stepBody,
  type Sweep,
  sweepSphere,
  trackCell,
} from './mover.ts';
