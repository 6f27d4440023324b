// What `portalspace/testing` passes on as it is. Users' compilers read all that this reaches, so it must not reach the runtime.
export { openAdtTerrain } from '@portalspace/adt';
export type { Ground, Terrain } from '@portalspace/space';
export type { TestPlayer } from './player-types.ts';
export type { TestPicture, TestWorld, TestWorldOptions } from './types.ts';
