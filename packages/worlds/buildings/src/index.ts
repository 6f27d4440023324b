export { type BuildingPlan, type BuildingSite, sizeOfPlan } from '@portalspace/plans';
export { BUILDING_MODELS, trianglesOf } from './collision.ts';
export type { SiteFinder } from './placing.ts';
export { addBuildings, roomAmong, withBuildings } from './source.ts';
export { type BuildingKind, type Climate, type Plot, townPlan } from './towns/town-plan.ts';
export { figureOf } from './figure.ts';
