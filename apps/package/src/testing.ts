export {
  createTestWorld,
  type Ground,
  loadScriptTests,
  openAdtTerrain,
  type Terrain,
  type TestPlayer,
  type TestWorld,
  type TestWorldOptions,
} from '@portalspace/testing';
