import { REGION_ID } from '@portalspace/dat';
import { createDatSource, createRecords, memorySource } from '@portalspace/dats';
import { DEFAULT_SEED, DEFAULT_SIZE, generateWorld } from '@portalspace/island';
import { castRayAsSeen } from '@portalspace/sim';
import { parsePlace } from '@portalspace/space';
import { beforeAll, describe, expect, test } from 'vitest';
import { Network } from './harness.ts';

const WALK_PER_TICK = 3.12 / 30;

describe('in the bundled town', () => {
  let town;
  beforeAll(async () => {
    const { portal, cell, description } = generateWorld({ seed: DEFAULT_SEED, size: DEFAULT_SIZE });
    const records = createRecords(memorySource({ portal, cell }));
    town = {
      source: createDatSource(records, await records.get('Region', REGION_ID)),
      spawn: parsePlace(description.spawn),
    };
  });

  test.each([1, 2, 3])('a walk at 150 ms with jitter needs no correction above 1 cm (seed %i)', async (seed) => {
    const network = new Network(seed, town);
    const spawn = (await network.runtime.start())!;
    const ada = await network.join('Ada', { latencyMs: 150, jitterMs: 40 });
    let walked = 0;
    let before = spawn;
    await network.run(1800, () => {
      const { random } = network;
      const now = network.positionOf(ada.id);
      walked += Math.hypot(now.x - before.x, now.y - before.y);
      before = now;
      const homewards = (Math.atan2(spawn.x - now.x, spawn.y - now.y) * 180) / Math.PI;
      const heading = Math.hypot(spawn.x - now.x, spawn.y - now.y) > 50 ? homewards : 360 * random();
      if (random() < 1 / 45)
        ada.replica.inputs.set({
          forward: random() < 0.85 ? 1 : 0,
          heading,
          run: random() < 0.5,
          jump: random() < 0.2,
        });
    });
    expect(walked).toBeGreaterThan(100);
    expect(ada.replica.prediction!.largestCorrectionMeters).toBeLessThan(0.01);
  });
});

test('the player moves at once, long before the server hears of it', async () => {
  const network = new Network(1);
  const ada = await network.join('Ada', { latencyMs: 400 });
  await network.run(30);
  ada.replica.inputs.set({ forward: 1, heading: 90 });
  await network.run(3);
  ada.replica.show(network.nowMs);
  expect(ada.replica.me!.position.x).toBeGreaterThan(1000 + 2 * WALK_PER_TICK);
  expect(network.positionOf(ada.id).x).toBe(1000);
});

test('a correction is smoothed, and ends where the server has the player', async () => {
  const network = new Network(1);
  const ada = await network.join('Ada', { latencyMs: 100 });
  await network.run(30);
  ada.replica.inputs.set({ forward: 1, heading: 90 });
  ada.stall(900, [ada.up]);
  const shown: number[] = [];
  await network.run(120, () => {
    if (shown.length === 60) ada.replica.inputs.set({});
    ada.replica.show(network.nowMs);
    shown.push(ada.replica.me!.position.x);
  });
  const { corrections, largestCorrectionMeters } = ada.replica.prediction!;
  expect(corrections).toBeGreaterThan(0);
  expect(Math.max(...shown.slice(1).map((x, i) => Math.abs(x - shown[i])))).toBeLessThan(largestCorrectionMeters / 2);
  expect(shown.at(-1)).toBeCloseTo(network.positionOf(ada.id).x, 3);
});

test.each([
  ['three inputs a tick', (client) => (client.stepsPerTick = 3)],
  ['inputs held back and sent in a burst', (client) => client.stall(1500, [client.up])],
])('%s gain no distance', async (_, cheat) => {
  const network = new Network(1);
  const [honest, cheater] = [await network.join('Honest'), await network.join('Cheater')];
  await network.run(10);
  for (const { replica } of network.clients) replica.inputs.set({ forward: 1, heading: 90 });
  cheat(cheater);
  let x = 1000;
  await network.run(150, () => {
    expect(network.positionOf(cheater.id).x - x).toBeLessThanOrEqual(WALK_PER_TICK + 1e-9);
    x = network.positionOf(cheater.id).x;
  });
  expect(x).toBeGreaterThan(1005);
  expect(x).toBeLessThanOrEqual(network.positionOf(honest.id).x);
});

test('others are shown on their true path, behind a delay that follows the jitter', async () => {
  const network = new Network(1);
  const [calm, rough] = [
    await network.join('Calm', { latencyMs: 60 }),
    await network.join('Rough', { latencyMs: 60, jitterMs: 200 }),
  ];
  const [near, far] = [1010, 1120].map((y) => network.spawn({ x: 1000, y, z: 0, cell: 0 }));
  for (const id of [near, far]) network.steer(id, 1, 90);
  await network.run(150);
  const lastTick = new Map<string, number>();
  await network.run(90, () => {
    for (const { name, replica } of [calm, rough]) {
      replica.show(network.nowMs);
      const tick = replica.viewTickAt(network.nowMs);
      for (const id of [near, far])
        expect(replica.entities.get(id)!.position.x - 1000 - tick * WALK_PER_TICK).toBeCloseTo(0, 1.7);
      expect(tick - (lastTick.get(name) ?? tick - 1)).toBeGreaterThan(0.8);
      lastTick.set(name, tick);
    }
  });
  expect(network.sim.tick - lastTick.get('Calm')!).toBeLessThan(6);
  expect(lastTick.get('Calm')! - lastTick.get('Rough')!).toBeGreaterThan(4);
});

test.each([
  { latencyMs: 150, hits: true },
  { latencyMs: 1500, hits: false },
])('a ray aimed at a runner as seen at $latencyMs ms hits: $hits', async ({ latencyMs, hits }) => {
  const network = new Network(1);
  const ada = await network.join('Ada', { latencyMs });
  const runner = network.spawn({ x: 980, y: 1010, z: 0, cell: 0 });
  network.steer(runner, 1, 90, true);
  await network.run(100);
  ada.replica.show(network.nowMs);
  const seen = { ...ada.replica.entities.get(runner)!.position, z: 1.3 };
  await network.run(Math.round(latencyMs / 2 / 33) + 1); // the shot's way to the server
  const eye = { ...network.positionOf(ada.id), z: 1.3 };
  expect(network.positionOf(runner).x - seen.x).toBeGreaterThan(1.5);
  expect(castRayAsSeen(network.sim, ada.id, eye, seen)?.id).toBe(hits ? runner : undefined);
  expect(castRayAsSeen(network.sim, ada.id, eye, { ...network.positionOf(runner), z: 1.3 })).toBeUndefined();
});
