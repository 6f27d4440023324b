export { openAdtTerrain } from '@portalspace/adt';
export type { Ground, Terrain } from '@portalspace/space';
export type { TestPlayer } from './player-types.ts';
export { loadScriptTests } from './scripts/load.ts';
export { createTestWorld } from './test-world.ts';
export type { Paint } from './pictures.ts';
export type { TestPicture, TestWorld, TestWorldOptions } from './types.ts';
