export { type Air, type Climate, CLIMATES } from './land/climate.ts';
export { createLand, createSpot, type Land, type Spot } from './land/land.ts';
export { PLANET_BOUNDS, PLANET_METERS, type Shape, shapeOf } from './land/shape.ts';
export type { GroundWorks, Works } from './works.ts';
