import { createFlatSource } from '@portalspace/flat';
import { loadChunkContents } from '@portalspace/runtime';
import { applyCommand, createSimulation } from '@portalspace/sim';
import { chunkAt, createSourceTerrain, NO_ROTATION, type WorldSource } from '@portalspace/space';
import { expect, test } from 'vitest';
import { terrainOf } from '../navigation/support.ts';
import { Network } from '../network/harness.ts';

const flat = createFlatSource();
const THING = { modelId: 1, origin: [0, 0, 0], rotation: NO_ROTATION, scale: 1 };

const withStatics = (count: number): WorldSource => ({
  ...flat,
  loadChunk: async (key) =>
    ({
      ...(await flat.loadChunk(key)),
      buildings: [{ ...THING, entrances: [] }],
      objects: Array(count - 1).fill(THING),
    }) as never,
});

test('buildings and objects have exact ids of their own at the corners of the world', async () => {
  const sim = createSimulation({ seed: 1 });
  const corners = [
    [0, 0],
    [49_000, 49_000],
    [49_200, 0],
    [-1, -1],
    [-4e7, -4e7],
    [-4e7, -4e7 + 192],
    [4e7, 4e7],
  ];
  for (const [x, y] of corners) {
    const chunk = chunkAt(x, y);
    applyCommand(sim, { type: 'load', chunk, contents: await loadChunkContents({ source: withStatics(3) }, chunk) });
  }
  const ids = [...sim.statics.values()].flat().map(({ id }) => id);
  expect(new Set(ids).size).toBe(21);
  expect(ids.every(Number.isSafeInteger)).toBe(true);
});

test('a far chunk with more than its ids can number is refused', () =>
  expect(loadChunkContents({ source: withStatics(32_769) }, chunkAt(-1, -1))).rejects.toThrow('more than 32768'));

test("bodies stand on a source's exact terrain instead of on its chunks' ground", async () => {
  const { runtime } = new Network(1, { source: { ...flat, terrain: terrainOf(() => 7) } });
  expect(await runtime.start()).toMatchObject({ z: 7 });
  await runtime.close();
});

test("a source's ground answers for single points once they are loaded", async () => {
  const terrain = createSourceTerrain(flat);
  expect(terrain.groundAt(-5, 39_999_000)).toEqual({ ok: false, code: 'not_loaded' });
  await terrain.load(-5, 39_999_000);
  expect(terrain.groundAt(-5, 39_999_000)).toMatchObject({ ok: true, z: 0 });
  expect(terrain.groundAt(4.1e7, 0)).toEqual({ ok: false, code: 'out_of_bounds' });
});
