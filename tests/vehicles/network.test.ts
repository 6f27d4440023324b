import { createRandom } from '@portalspace/space';
import type { PluginContext } from 'portalspace';
import { rulePlugins } from 'portalspace/plugins';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Network } from '../network/harness.ts';
import { plugin } from '../plugins/support.ts';
import { speedOf, uprightnessOf } from './support.ts';

const LAGGY = { latencyMs: 150, jitterMs: 40 };

/** Swells of 1.2 m, 60 m apart. */
const hills = {
  groundAt: (x: number, y: number) => ({
    ok: true as const,
    z: 0.6 * Math.sin(x / 10) * Math.sin(y / 9),
    normal: { x: 0, y: 0, z: 1 },
    waterDepth: 0,
  }),
};
const sea = { groundAt: () => ({ ok: true as const, z: 0, normal: { x: 0, y: 0, z: 1 }, waterDepth: 5 }) };

async function startDriving(
  archetype: string,
  { seed = 1, quality = LAGGY as object, at = { x: 0, y: 0 }, terrain }: any,
) {
  const network = new Network(seed, terrain && { terrain });
  let ctx!: PluginContext;
  await network.runtime.start();
  for (const each of [rulePlugins.find(({ name }) => name === 'vehicles')!, plugin('probe', (given) => (ctx = given))])
    await network.runtime.plugins.enable(each);
  const ada = await network.join('Ada', quality, { x: at.x - 3, y: at.y });
  onTestFinished(async () => {
    ada.replica.vehicles.clear();
    await network.runtime.close();
  });
  const vehicle = ctx.entities.spawn({ archetype, at: { ...at, z: 0.7 } });
  await network.run(30);
  ctx.players.find('Ada')!.enter(vehicle);
  await vi.waitUntil(() => network.run(10).then(() => ada.replica.vehicles.isPredicting), { timeout: 60_000 });
  return { network, ctx, ada, vehicle };
}

test.for([
  ['car', 1, hills],
  ['boat', 3, sea],
  ['forklift', 4, undefined],
] as const)(
  'a minute in a %s at 150 ms with jitter needs no correction over 5 cm (seed %i)',
  async ([archetype, seed, terrain]) => {
    const { network, ada, vehicle } = await startDriving(archetype, { seed, terrain, at: { x: 30_001_000, y: 1000 } });
    const random = createRandom(seed);
    let [driven, before] = [0, vehicle.position];
    await network.run(1800, () => {
      driven += Math.hypot(vehicle.position.x - before.x, vehicle.position.y - before.y);
      before = vehicle.position;
      if (random() < 1 / 20)
        ada.replica.inputs.set({
          forward: random() < 0.85 ? 1 : -1,
          strafe: Math.round(2.4 * random() - 1.2),
          jump: random() < 0.1,
        });
    });
    expect(driven).toBeGreaterThan(archetype === 'forklift' ? 60 : 300);
    expect(ada.replica.vehicles.largestCorrectionMeters).toBeLessThan(0.05);
  },
);

test('nor does a weaving run from one region into the next', async () => {
  const { network, ada, vehicle } = await startDriving('car', { at: { x: 0, y: 1000 } });
  const originOf = () => network.sim.physics.bodies.get(vehicle.id)!.origin!.y;
  const first = originOf();
  let tick = 0;
  await network.run(900, () => ada.replica.inputs.set({ forward: 1, strafe: Math.cos(tick++ / 6) }));
  expect(originOf()).toBeGreaterThan(first);
  expect(ada.replica.vehicles.largestCorrectionMeters).toBeLessThan(0.05);
});

test('the driver sees the car move at once, others see them in its seat, and getting out needs no correction', async () => {
  const { network, ctx, ada, vehicle } = await startDriving('car', { quality: { latencyMs: 600 } });
  const bob = await network.join('Bob', {}, { x: 20, y: 0 });
  await network.run(30);
  ada.replica.inputs.set({ forward: 1 });
  await network.run(8);
  for (const { replica } of [ada, bob]) replica.show(network.nowMs);
  expect(ada.replica.entities.get(vehicle.id)!.position.y).toBeGreaterThan(0.1);
  expect(vehicle.position.y).toBeCloseTo(0, 2);
  expect(bob.replica.entities.get(ada.id)).toMatchObject({
    ride: { vehicleId: vehicle.id, seat: 0 },
    position: { x: expect.closeTo(-0.38, 1), z: expect.closeTo(0.5, 1) },
  });
  ada.replica.inputs.set({ jump: true });
  await network.run(60);
  ada.replica.inputs.set({ forward: -1, jump: true });
  ctx.players.find('Ada')!.exit();
  await network.run(60);
  ada.replica.show(network.nowMs);
  expect([ada.replica.me!.ride, ada.replica.prediction!.corrections]).toEqual([undefined, 0]);
});

test('a client that sends four inputs a tick drives no farther', async () => {
  const distances: number[] = [];
  for (const stepsPerTick of [1, 4]) {
    const { network, ada, vehicle } = await startDriving('car', { quality: {} });
    ada.stepsPerTick = stepsPerTick;
    ada.replica.inputs.set({ forward: 1, run: true });
    await network.run(240);
    distances.push(vehicle.position.y);
    expect(speedOf(vehicle)).toBeLessThan(30.01);
  }
  expect(distances[1]).toBeLessThan(distances[0] + 2);
});

test('a car that lies on its roof is righted', async () => {
  const { network, vehicle } = await startDriving('car', {});
  vehicle.teleport({ x: 0, y: 0, z: 1.2 });
  await network.run(1);
  network.runtime.inbox.push({ type: 'orient', id: vehicle.id, orientation: { w: 0, x: 0, y: 1, z: 0 } });
  await network.run(45);
  expect(uprightnessOf(vehicle)).toBeLessThan(-0.9);
  await network.run(150);
  expect(uprightnessOf(vehicle)).toBeGreaterThan(0.99);
});
