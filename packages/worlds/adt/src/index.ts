export { openAdtGround, openAdtTerrain } from './terrain.ts';
