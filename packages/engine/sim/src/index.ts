export { applyCommand } from './apply.ts';
export type { Home } from './bodies/state.ts';
export type { Appearance, Command, ChunkContents } from './commands.ts';
export { ENTITIES_MAX } from './components.ts';
export {
  controlsOf,
  countEntities,
  isAsleep,
  isHiddenFrom,
  liveSlots,
  orientationOf,
  playerSlots,
  positionOf,
  rotationOf,
} from './entities.ts';
export { rayHitsEntity } from './extents.ts';
export { hashSimulation } from './hash.ts';
export { isSteered } from './moves.ts';
export { type Change, createSimulation, type Simulation } from './simulation.ts';
export { sharesSpace, spaceOf, spaceOfEntity } from './spaces.ts';
export { type StaticEntity, staticsMaxOf } from './statics.ts';
export { leadTicksOf } from './systems/root-motion.ts';
export { endTick, stepSimulation } from './tick.ts';
export { castRayAsSeen, positionAsSeen } from './rewind.ts';
export type { Vehicle } from './vehicles/state.ts';
export type { Walk } from './walk-state.ts';
export { velocityOf } from './velocity.ts';
