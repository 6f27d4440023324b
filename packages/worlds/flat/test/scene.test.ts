import { chunkAt } from '@portalspace/space';
import { expect, test } from 'vitest';
import { createFlatScene } from '../src/scene/index.ts';

const meshAt = async (settings, x, y) => (await createFlatScene(settings).loadGround(chunkAt(x, y)))?.mesh;

test('the ground is the same mesh 39,999 km out as at the origin, and ends with the world', async () => {
  const mesh = await meshAt({}, 0, 0);
  expect(mesh).toMatchObject({ hasWater: false, lowMeters: 0, highMeters: 0 });
  expect(await meshAt({}, -39_999_000, 39_999_000)).toEqual(mesh);
  expect(await meshAt({}, 40_001_000, 0)).toBeUndefined();
});

test('a sea above 0 covers the ground, and a lower one lies beyond a beach', async () => {
  expect(await meshAt({ sea: 2 }, 0, 0)).toMatchObject({ hasWater: true, lowMeters: 0, highMeters: 2 });
  expect(await meshAt({ sea: 0 }, 0, 0)).toMatchObject({ hasWater: false });
  expect(await meshAt({ sea: -5 }, 39_999_999, 0)).toMatchObject({ hasWater: false });
  for (const side of [-1, 1]) {
    const beach = await meshAt({ sea: -5 }, 0, side * 40_000_200);
    expect([beach.hasWater, Math.abs(beach.highMeters)]).toEqual([true, 0]);
    expect(await meshAt({ sea: -5 }, side * 40_001_000, 0)).toMatchObject({ hasWater: true, highMeters: -5 });
  }
});

test.each([{}, { sea: 1 }])(
  'each layer that the ground reads is in the array, and has an image (%j)',
  async (settings) => {
    const scene = createFlatScene(settings);
    const { layers } = (await scene.loadGround(0)).mesh;
    expect(Math.max(...layers)).toBeLessThan(scene.environment.terrainLayers);
    for (const layer of layers) {
      const { width, height, rgba } = await scene.terrainImage(layer).load({ pixels: 64, lossless: false });
      expect(rgba.length).toBe(4 * width * height);
    }
  },
);
