export {
  createTestWorld,
  type Ground,
  type Terrain,
  type TestPlayer,
  type TestWorld,
  type TestWorldOptions,
} from '@portalspace/testing';
