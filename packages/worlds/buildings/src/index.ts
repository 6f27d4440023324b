export { type BuildingPlan, type BuildingSite, sizeOfPlan } from '@portalspace/plans';
export { BUILDING_MODELS, trianglesOf } from './collision.ts';
export type { SiteFinder } from './placing.ts';
export { addBuildings, roomAmong, withBuildings } from './source.ts';
export { type Plot, townPlan } from './towns/town-plan.ts';
export type { BuildingKind } from './towns/frames.ts';
export type { Climate } from './towns/styles.ts';
export { figureOf } from './figure.ts';
