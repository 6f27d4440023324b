export type { NamedRule, PlanetDescription } from './description.ts';
export { type Air, type Climate, CLIMATES } from './land/climate.ts';
export { createLand, createSpot, type Land, type Spot } from './land/land.ts';
export { GENERATOR_VERSION, PLANET_BOUNDS, PLANET_METERS, type Shape, shapeOf } from './land/shape.ts';
export { createPlanet, type Planet } from './planet.ts';
export { openRemotePlanet } from './remote.ts';
export type { GroundWorks, Works } from './works.ts';
