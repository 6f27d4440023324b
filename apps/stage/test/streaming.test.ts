import { presetFor } from '@portalspace/frame';
import { distanceToChunk, outdoorCellAt } from '@portalspace/space';
import { expect, test } from 'vitest';
import { createCache } from '../src/cache.ts';
import { settleStore } from '../src/store.ts';
import { streamScene } from '../src/streaming.ts';

const DUNGEON = 0x01d90100;
const DUNGEON_Y = 0xd9 * 192;
/** 2,000 rooms in a row, 10 m apart, each of which sees the next 20. */
const corridor = new Map(
  Array.from({ length: 2000 }, (_, i) => {
    const visibleCells = Array.from({ length: 20 }, (_, ahead) => DUNGEON + i + ahead + 1);
    return [DUNGEON + i, { id: DUNGEON + i, sealed: true, center: [10 * i, DUNGEON_Y, 0], radius: 7, visibleCells }];
  }),
);

/** Real caches over a world in which everything exists and is empty. */
function createWorld() {
  const makers = {
    ground: () => ({ mesh: { layers: [] }, edges: [] }),
    props: () => ({ buildings: [], objects: [], scenery: [] }),
    interiors: () => corridor,
    wings: () => ({ rooms: new Map() }),
  };
  const loaded = { ground: [], props: [], interiors: [], wings: [] };
  const caches = Object.entries(makers).map(([kind, make]) => {
    const load = async (key) => (loaded[kind].push(key), make());
    return [kind, createCache({ load, loadsMax: 1000, onChange() {} })];
  });
  const store = Object.fromEntries(caches);
  const images = { useImages: () => true, useTerrain: () => true };

  async function standAt(x, y, cell = outdoorCellAt(x, y)) {
    for (;;) {
      const viewer = { x, y, z: 0, cell };
      const result = streamScene({ store, images, preset: presetFor('low'), viewer, skyModels: [], seaBeyond() {} });
      if (settleStore(store).pending === 0) return result;
      await new Promise(setImmediate);
    }
  }
  return { store, loaded, standAt };
}

test('the ground is loaded nearest first, to more than 5 landblocks, and scenery less far', async () => {
  const { loaded, standAt } = createWorld();
  const { scene, arrived } = await standAt(19_296, 19_296);
  const meters = loaded.ground.map((id) => distanceToChunk(id, 19_296, 19_296));
  expect(arrived).toBe(true);
  expect(Math.max(...meters.slice(0, 9))).toBeLessThan(Math.min(...meters.slice(9)));
  expect(Math.max(...meters)).toBeGreaterThan(5 * 192);
  expect(scene.props.size).toBeLessThan(scene.ground.size / 2);
});

test('pacing across a border unloads nothing', async () => {
  const { standAt } = createWorld();
  await standAt(19_180, 19_296);
  const there = await standAt(19_220, 19_296);
  const back = await standAt(19_180, 19_296);
  expect(new Set(back.scene.ground.keys())).toEqual(new Set(there.scene.ground.keys()));
});

test('what is held stays level over a 10 km journey', async () => {
  const { store, loaded, standAt } = createWorld();
  const held = [];
  for (let x = 5000; x < 15_000; x += 192) {
    await standAt(x, 19_296);
    held.push(loaded.ground.filter((id) => store.ground.peek(id)).length);
  }
  expect(new Set(loaded.ground).size).toBe(loaded.ground.length);
  expect(held.at(-1)).toBe(held[20]);
});

test('in a dungeon only the wings in sight are loaded, and no ground', async () => {
  const { loaded, standAt } = createWorld();
  const { arrived } = await standAt(10_000, DUNGEON_Y, DUNGEON + 1000);
  expect(arrived).toBe(true);
  expect(loaded).toEqual({ ground: [], props: [], interiors: [0x01d9], wings: [DUNGEON + 992] });
});
