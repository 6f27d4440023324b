import * as kit from '@portalspace/testing';
import type { TestWorld, TestWorldOptions } from '@portalspace/testing/public';

export {
  type Ground,
  openAdtTerrain,
  type Terrain,
  type TestPicture,
  type TestPlayer,
  type TestWorld,
  type TestWorldOptions,
} from '@portalspace/testing/public';

const paint: kit.Paint = async (...asked) => (await import('@portalspace/server/pictures')).paint(...asked);

/** Rejects if a plugin's setup fails. */
export function createTestWorld(options: TestWorldOptions = {}): Promise<TestWorld> {
  return kit.createTestWorld(options, paint);
}

/** The tests that a `.lua` or `.fnl` file declares, to be run in turn. If it does not load, that is one test which fails. */
export function loadScriptTests(file: string): Promise<{ name: string; run(): Promise<void> }[]> {
  return kit.loadScriptTests(file, paint);
}
