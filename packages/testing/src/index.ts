export type { Ground, Terrain } from '@portalspace/world';
export type { TestPlayer } from './test-player.ts';
export { createTestWorld, type TestWorld, type TestWorldOptions } from './test-world.ts';
