import { expect, test } from 'vitest';
import { digestPlanet } from './digest.ts';

// Saves stand on this ground. Once a version has been released, a change here needs a new `GENERATOR_VERSION`, beside
// which this one must still be made.
test('version 1 of the generator makes the planet that it always has', async () => {
  expect(await digestPlanet(7)).toMatchInlineSnapshot(`
    {
      "chunks": "c4104092",
      "ground": "b45af99d",
      "land": "56f9fba0",
      "roads": "ae1187fa",
      "towns": "7342b3d9",
    }
  `);
});
