export {
  createTestWorld,
  type Ground,
  openAdtTerrain,
  type Terrain,
  type TestPlayer,
  type TestWorld,
  type TestWorldOptions,
} from '@portalspace/testing';
