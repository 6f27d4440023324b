import { chunkKey, createGroundSample, createRandom, type GroundPatch, sampleGround } from '@portalspace/space';
import { expect, test } from 'vitest';
import { WALKABLE_NORMAL_Z } from '../src/move/support.ts';
import { Lawn } from '../src/near/lawn.ts';

test('a lawn has the very heights of its ground, and leaves out slopes, water, holes and other chunks', () => {
  const random = createRandom(1);
  const patch: GroundPatch = {
    chunk: chunkKey(-3, 700),
    side: 8,
    heights: Float32Array.from({ length: 81 }, () => 35 * random()),
    surfaces: new Uint16Array(81),
    water: Uint8Array.from({ length: 81 }, () => Number(random() < 0.05)),
    diagonals: Uint8Array.from({ length: 64 }, () => Math.floor(2.2 * random())),
    allWater: false,
  };
  const lawn = new Lawn(patch);
  const points = Array.from({ length: 3000 }, () => ({ x: 192 * (random() - 3), y: 192 * (random() + 700), z: 0 }));
  const rested = points.filter((point) => lawn.rest(point));
  expect(rested.length).toBeGreaterThan(1000);
  expect(rested.length).toBeLessThan(2500);
  for (const { x, y, z } of rested) {
    const ground = sampleGround(patch, x, y, createGroundSample());
    expect([ground.z, ground.waterDepth, ground.normalZ >= WALKABLE_NORMAL_Z]).toEqual([z, 0, true]);
    expect(lawn.rest({ x: x + 192, y, z })).toBe(false);
  }
  expect(new Lawn({ ...patch, allWater: true }).rest(rested[0])).toBe(false);
});
