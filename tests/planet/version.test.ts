import { expect, test } from 'vitest';
import { digestPlanet } from './digest.ts';

// Saves stand on this ground. Once a version has been released, a change here needs a new `GENERATOR_VERSION`, beside
// which this one must still be made.
test('version 1 of the generator makes the planet that it always has', async () => {
  expect(await digestPlanet(7)).toMatchInlineSnapshot(`
    {
      "chunks": "98126df2",
      "ground": "123d84e9",
      "land": "56f9fba0",
      "roads": "8f53ab75",
      "towns": "235208ef",
    }
  `);
});
