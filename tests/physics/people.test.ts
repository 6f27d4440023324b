import { createFlatSource } from '@portalspace/flat';
import { rulePlugins } from '@portalspace/rules';
import { createRandom } from '@portalspace/space';
import type { PluginContext } from 'portalspace';
import { createTestWorld } from 'portalspace/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Network } from '../network/harness.ts';
import { errorsIn, model, plugin } from '../plugins/support.ts';

const G = 9.8;

/** A flat world, with Ada at `origin`. Places are given and read relative to that. */
async function start({ origin = 0, sea = undefined as number | undefined, z = undefined as number | undefined } = {}) {
  let ctx!: PluginContext;
  const plugins = [...rulePlugins, plugin('probe', (given) => (ctx = given))];
  const world = await createTestWorld({ plugins, world: { type: 'flat', sea } });
  onTestFinished(() => world.close());
  const at = (x: number, y: number, height = 0) => ({ x: origin + x, y: origin + y, z: height });
  const ada = await world.join('Ada', { at: { ...at(0, 0), z } });
  const player = ctx.players.find('Ada')!;
  await world.tick(2);
  const where = () => ({ x: ada.position.x - origin, y: ada.position.y - origin, z: ada.position.z });
  async function watch(ticks: number) {
    const seen = [];
    for (let i = 0; i < ticks; i++) {
      await world.tick();
      seen.push(where());
    }
    return seen;
  }
  const peak = async (ticks: number) => Math.max(...(await watch(ticks)).map((place) => place.z));
  const block = (place, width: number, depth: number, height: number) =>
    ctx.entities.spawn({ model, at: place, solid: { width, depth, height } });
  async function put(place) {
    void player.teleport(place);
    await world.tick(3);
  }
  return { world, ctx, ada, player, at, where, watch, peak, block, put };
}

const near = (x: number, y: number, z: number, digits = 1) => ({
  x: expect.closeTo(x, digits),
  y: expect.closeTo(y, digits),
  z: expect.closeTo(z, digits),
});

describe.each([0, 30_000_000])('%i m out', (origin) => {
  test('jumps, pushes and falls have their worked values', async () => {
    const { world, ctx, ada, player, at, where, peak, put } = await start({ origin });
    for (const [traits, meters] of [
      [{}, 1.1],
      [{ jump: 2 }, 2],
      [{ jump: 2, gravity: 0.5 }, 4],
    ] as const) {
      ctx.players.set(player, traits);
      ada.setInput({ jump: true });
      await world.tick(2);
      ada.setInput({});
      expect(await peak(90)).toBeCloseTo(meters, 2);
    }
    ctx.players.set(player, { gravity: 1 });
    player.push({ x: 3, y: 0, z: 10 });
    expect(await peak(70)).toBeCloseTo(100 / (2 * G), 2);
    expect(where().x).toBeCloseTo((3 * 20) / G, 0);

    await put(at(0, 0, 100));
    const fallen = () => Math.sqrt((2 * (100 - where().z)) / G);
    const before = fallen();
    await world.tick(60);
    expect(fallen() - before).toBeCloseTo(2, 5);
  });

  test('a swimmer floats 1.3 m deep, dives, and comes up again', async () => {
    const { world, ada, player, where, peak } = await start({ origin, sea: 6, z: 12 });
    expect(player.swimming).toBe(false);
    await world.tick(180);
    expect([player.swimming, where()]).toEqual([true, near(0, 0, 4.7, 5)]);
    ada.setInput({ forward: 1, heading: 90 });
    await world.tick(60);
    expect(where()).toEqual({ ...near(0, 0, 4.7, 5), x: expect.closeTo(3.87, 1) });
    ada.setInput({ dive: true });
    await world.tick(90);
    expect([player.swimming, where().z]).toEqual([true, 0]);
    ada.setInput({ jump: true });
    expect(await peak(90)).toBeCloseTo(4.7, 5);
  });

  test('a platform carries and turns its rider, who lands where they jumped', async () => {
    const { world, ctx, ada, player, at, where, block, put } = await start({ origin });
    const deck = block(at(0, 0, 2), 6, 6, 0.5);
    await put(at(0, 2, 2.5));
    for (let tick = 1; tick <= 90; tick++) {
      deck.teleport({ ...at(tick / 10, 0, 2 + tick / 30), heading: tick });
      ada.setInput({ jump: tick === 20 });
      await world.tick();
    }
    await world.tick(2);
    expect([where(), player.heading]).toEqual([near(11, 0, 5.5), expect.closeTo(90, 0)]);
    const creature = ctx.entities.spawn({ model, at: at(8, 0, 5.5) });
    creature.steer({});
    await world.tick(3);
    void deck.moveTo(at(9, 10, 1), { seconds: 1 });
    await world.tick(16);
    expect(deck.velocity).toEqual(near(0, 10, -4));
    await world.tick(16);
    expect(where()).toEqual(near(11, 10, 1.5));
    expect(creature.position).toMatchObject(near(origin + 8, origin + 10, 1.5));
  });
});

test('impossible values are refused by name', async () => {
  const { ctx, player } = await start();
  expect(() => player.push({ x: NaN })).toThrow(/push.*x/s);
  expect(() => player.push({ z: 101 })).toThrow(/push.*100 m\/s/s);
  expect(() => ctx.players.set(player, { jump: -1 })).toThrow(/jump/);
  expect(() => ctx.players.set(player, { gravity: Infinity })).toThrow(/gravity/);
  const spawn = (archetype, props) => () => ctx.entities.spawn({ archetype, at: { x: 9, y: 9 }, props });
  expect(spawn('jump-pad', { height: 0.5, distance: 400 })).toThrow(/distance/);
  expect(spawn('platform', { ahead: 500, seconds: 1 })).toThrow(/seconds/);
});

test('a creature can be pushed', async () => {
  const { world, ctx, at } = await start();
  const creature = ctx.entities.spawn({ model, at: at(5, 5) });
  creature.push({ x: 9 });
  await world.tick(30);
  expect(creature.position.x).toBeCloseTo(5 + 81 / 30, 1);
});

test.each([1, 2, 3])('nobody passes a wall at top speed (seed %i)', async (seed) => {
  const { ctx, ada, player, at, watch, block } = await start({ sea: seed === 3 ? 3 : undefined });
  for (const side of [-4, 4]) {
    block(at(side, 0), 0.02, 9, 9);
    block(at(0, side), 9, 0.02, 9);
  }
  block(at(0, 0, 8), 9, 9, 0.02);
  ctx.players.set(player, { speed: 10, jump: 100 });
  const random = createRandom(seed);
  for (let round = 0; round < 60; round++) {
    ada.setInput({ forward: 1, run: true, heading: 360 * random(), jump: random() < 0.3 });
    player.push({ x: 114 * random() - 57, y: 114 * random() - 57, z: 114 * random() - 57 });
    for (const { x, y, z } of await watch(4)) expect(Math.max(Math.abs(x), Math.abs(y), z / 2)).toBeLessThan(3.53);
  }
});

test('one who leaves a platform through the air keeps its velocity', async () => {
  const { world, ada, at, where, block, put } = await start();
  const deck = block(at(0, 0, 20), 2, 2, 0.5);
  await put(at(0, 0, 20.5));
  void deck.moveTo(at(40, 0, 20), { seconds: 10 });
  await world.tick(30);
  ada.setInput({ forward: 1, heading: 0, jump: true });
  await world.tick(25);
  const before = where().x;
  await world.tick(30);
  expect(Math.abs(where().x - before - 4)).toBeLessThan(0.2);
});

test('a platform takes nobody through a wall, a ceiling or the ground', async () => {
  const { at, where, watch, peak, block, put } = await start();
  const deck = block(at(0, 0, 1), 3, 3, 0.3);
  block(at(5, 0), 0.05, 9, 9);
  block(at(0, 0, 5), 4, 4, 0.05);
  await put(at(0, 0, 1.3));
  void deck.moveTo(at(20, 0, 1), { seconds: 1 });
  expect(Math.max(...(await watch(60)).map(({ x }) => x))).toBeLessThan(4.51);

  deck.teleport(at(0, 0, 1));
  await put(at(0, 0, 1.3));
  void deck.moveTo(at(0, 0, 9), { seconds: 2 });
  expect(await peak(90)).toBeLessThan(5 - 1.82);
  void deck.moveTo(at(0, 0, -2), { seconds: 2 });
  await watch(70);
  expect(where().z).toBe(0);
});

test('a ladder is climbed, held, and gone down', async () => {
  const { world, ctx, ada, at, where, watch, block } = await start();
  block(at(0, 4.06), 6, 4, 7);
  ctx.entities.spawn({ archetype: 'ladder', at: at(0, 2), props: { height: 7 } });
  ada.setInput({ forward: 1, heading: 0 });
  await world.until(() => where().z > 3, { seconds: 3 });
  ada.setInput({});
  const held = await watch(30);
  expect(held[29]).toEqual(held[1]);
  ada.setInput({ forward: 1, heading: 0 });
  await world.until(() => where().y > 3, { seconds: 3 });
  expect(where().z).toBeCloseTo(7, 1);
  ada.setInput({ forward: 1, heading: 180, run: true });
  const down = await watch(100);
  expect(Math.max(...down.slice(1).map(({ z }, i) => down[i].z - z))).toBeLessThan(0.3);
  expect([where().z, where().y < 0, errorsIn(world)]).toEqual([0, true, []]);
});

test.each([
  [-0.5, true],
  [0.3, true],
  [1.1, true],
  [2, false],
])('a swimmer meets a quay %d m over the water, and gets out: %s', async (meters, isOut) => {
  const { world, ada, player, at, where, block } = await start({ sea: 5 });
  block(at(0, 23), 9, 40, 5 + meters);
  ada.setInput({ forward: 1, heading: 0 });
  await world.tick(100);
  expect([player.swimming, where().z]).toEqual([!isOut, expect.closeTo(isOut ? 5 + meters : 3.7, 1)]);
});

test('a jump pad throws as high and as far as it says', async () => {
  const { ctx, at, where, peak, put } = await start();
  ctx.entities.spawn({ archetype: 'jump-pad', at: at(9, 0), heading: 90, props: { height: 8, distance: 12 } });
  await put(at(9, 0, 0.2));
  expect(await peak(100)).toBeCloseTo(8.155, 2);
  expect(where().x).toBeCloseTo(21.2, 0);
});

test('the same inputs on pads, platforms and ladders and in water give the same hash', async () => {
  const hashes = [];
  for (let run = 0; run < 2; run++) {
    const { world, ctx, ada, at } = await start({ sea: 2 });
    ctx.entities.spawn({ archetype: 'platform', at: at(0, 3, 2), props: { ahead: 2, turn: 50 } });
    ctx.entities.spawn({ archetype: 'jump-pad', at: at(3, 0, 2) });
    ctx.entities.spawn({ archetype: 'ladder', at: at(-2, 0) });
    const random = createRandom(5);
    for (let leg = 0; leg < 12; leg++) {
      ada.setInput({ forward: 1, heading: 360 * random(), jump: random() < 0.3, dive: random() < 0.2 });
      await world.tick(25);
    }
    hashes.push(world.hash());
  }
  expect(hashes[1]).toBe(hashes[0]);
});

describe('at 150 ms with jitter', () => {
  async function connect(sea?: number) {
    const network = new Network(7, { source: createFlatSource({ sea }) });
    onTestFinished(() => network.runtime.close());
    let ctx!: PluginContext;
    await network.runtime.start();
    for (const each of [...rulePlugins, plugin('probe', (given) => (ctx = given))])
      await network.runtime.plugins.enable(each);
    const join = (name: string, at) => network.join(name, { latencyMs: 150, jitterMs: 40 }, at);
    return { network, ctx, join };
  }
  const LARGE = { width: 14, depth: 14, height: 0.3 };

  test.each([{ up: 12 }, { ahead: 15, right: 5, up: 6, turn: -25 }, { ahead: 15, rocks: true }])(
    'riding %o needs no correction, and nobody is drawn sliding',
    async ({ rocks, ...props }) => {
      const { network, ctx, join } = await connect();
      const deck = ctx.entities.spawn({ archetype: 'platform', at: { x: 1000, y: 1000, z: 3 }, solid: LARGE, props });
      await network.run(2);
      const ada = await join('Ada', { x: 1002, y: 1000, z: 3.3 });
      const bob = await join('Bob', { x: 998, y: 1001, z: 3.3 });
      const random = createRandom(1);
      const drawn: number[][] = [];
      network.afterTick = () => {
        if (rocks) {
          const orientation = { w: 1, x: 0.03 * Math.sin(network.nowMs / 600), y: 0, z: 0 };
          network.runtime.inbox.push({ type: 'orient', id: deck.id, orientation });
        }
        const { replica } = bob;
        replica.show(network.nowMs);
        const from = replica.entities.get(deck.id)?.position;
        const gapTo = ({ x, y, z }) => Math.hypot(x - from.x, y - from.y, z - from.z);
        if (from) drawn.push([ada.id, bob.id].map((id) => gapTo(replica.entities.get(id)!.position)));
      };
      await network.run(30);
      drawn.length = 0;
      await network.run(150);
      for (const who of [0, 1]) {
        const gaps = drawn.map((pair) => pair[who]);
        expect(Math.max(...gaps) - Math.min(...gaps)).toBeLessThan(0.03);
      }
      for (let leg = 0; leg < 30; leg++) {
        ada.replica.show(network.nowMs);
        const [to, from] = [deck.id, ada.id].map((id) => ada.replica.entities.get(id)!.position);
        const heading = (Math.atan2(to.x - from.x, to.y - from.y) * 180) / Math.PI + 60 * random() - 30;
        ada.replica.inputs.set({ forward: 1, heading, jump: !rocks && leg % 4 === 0 });
        await network.run(20);
      }
      expect(network.positionOf(ada.id).z).toBeGreaterThan(3);
      expect(ada.replica.prediction!.largestCorrectionMeters).toBeLessThan(0.01);
    },
  );

  test("a passenger stands on a boat's deck through its turns, and the driver sees them there", async () => {
    const { network, ctx, join } = await connect(5);
    // This harness loads no models, so the deck is a box.
    const solid = { width: 2.5, depth: 6.4, height: 0.8 };
    const boat = ctx.entities.spawn({ archetype: 'boat', at: { x: 1000, y: 1000, z: 5 }, solid });
    const ada = await join('Ada', { x: 1004, y: 1000 });
    onTestFinished(() => ada.replica.vehicles.clear());
    ctx.players.find('Ada')!.enter(boat);
    await vi.waitUntil(() => network.run(10).then(() => ada.replica.vehicles.isPredicting), { timeout: 60_000 });
    await network.run(60);
    const bob = await join('Bob', { ...boat.position, z: 6.5 });
    onTestFinished(() => bob.replica.vehicles.clear());
    await network.run(45);
    bob.replica.prediction!.largestCorrectionMeters = 0;
    const gaps: number[] = [];
    await network.run(300, () => {
      ada.replica.inputs.set({ forward: 1, strafe: Math.sin(gaps.length / 40) });
      ada.replica.show(network.nowMs);
      const [from, to] = [boat.id, bob.id].map((id) => ada.replica.entities.get(id)!.position);
      gaps.push(Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z));
    });
    expect(Math.hypot(boat.position.x - 1000, boat.position.y - 1000)).toBeGreaterThan(30);
    expect(Math.max(...gaps) - Math.min(...gaps)).toBeLessThan(0.1);
    expect(bob.replica.prediction!.largestCorrectionMeters).toBeLessThan(0.01);
  });

  test('a jump pad, a ladder and deep water need none either', async () => {
    const { network, ctx, join } = await connect(4);
    const at = (y: number, z: number) => ({ x: 1000, y: 1000 + y, z });
    ctx.entities.spawn({ model, at: at(0, 0), solid: { width: 9, depth: 9, height: 4.5 } });
    ctx.entities.spawn({ archetype: 'jump-pad', at: at(3, 4.5), props: { distance: 4 } });
    ctx.entities.spawn({ model, at: at(22.06, 0), solid: { width: 9, depth: 12, height: 9 } });
    ctx.entities.spawn({ archetype: 'ladder', at: at(16, 2), props: { height: 7 } });
    const ada = await join('Ada', at(-7, 2.7));
    const gaits = new Set();
    await network.run(20);
    ada.replica.inputs.set({ forward: 1, heading: 0 });
    await network.run(400, () => {
      ada.replica.show(network.nowMs);
      gaits.add(ada.replica.me!.gait);
    });
    expect([...gaits]).toEqual(expect.arrayContaining(['swim', 'climb', 'walk', 'air']));
    expect(network.positionOf(ada.id).z).toBeCloseTo(9, 1);
    expect(ada.replica.prediction!.largestCorrectionMeters).toBe(0);
  });
});
