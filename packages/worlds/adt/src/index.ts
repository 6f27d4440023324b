export { openAdtMap } from './map.ts';
export { openAdtGround, openAdtTerrain } from './terrain.ts';
