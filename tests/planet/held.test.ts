import { setImmediate as nextTurn } from 'node:timers/promises';
import { openEntry } from '@portalspace/catalog/node';
import { chunkOf, headingOf, metersBetween, nearestOnLine, turnBetween } from '@portalspace/space';
import type { PluginContext } from 'portalspace';
import { rulePlugins } from 'portalspace/plugins';
import { expect, onTestFinished, test } from 'vitest';
import { Network } from '../network/harness.ts';
import { plugin } from '../plugins/support.ts';
import { PLANET } from './support.ts';

/** On a highway. After `stall`, no chunk arrives until `resume`. */
async function startOnHighway() {
  const { source, places } = await openEntry(PLANET);
  const [home, next] = places.values();
  const whole = (await source.roads!.route(home, next))!;
  const way = whole.slice(whole.findIndex((point) => metersBetween(point, home) > 800));
  let gate = Promise.resolve();
  let resume = () => {};
  const loadChunk = async (key, options) => (await gate, source.loadChunk(key, options));
  const network = new Network(1, { source: { ...source, loadChunk }, spawn: way[0] });
  const { runtime } = network;
  onTestFinished(() => (resume(), runtime.close()));
  let ctx!: PluginContext;
  await runtime.start();
  for (const each of [rulePlugins.find(({ name }) => name === 'vehicles')!, plugin('probe', (given) => (ctx = given))])
    await runtime.plugins.enable(each);
  const ada = await network.join('Ada');
  const player = ctx.players.find('Ada')!;
  let isStalled = false;
  Object.assign(runtime.streaming, {
    idle: (
      (idle) => () =>
        isStalled ? nextTurn() : idle()
    )(runtime.streaming.idle.bind(runtime.streaming)),
  });

  /** Follows the road, and gives how far it came and the most that it was under the road. */
  async function travel(ticks: number, vehicle?) {
    const [start, traveller] = [player.position, vehicle ?? player];
    let sunk = 0;
    await network.run(ticks, () => {
      const { point } = nearestOnLine(way, traveller.position);
      const ahead = way[way.findIndex((one) => metersBetween(one, point) < 5) + 3];
      const heading = headingOf(ahead.x - traveller.position.x, ahead.y - traveller.position.y);
      const strafe = vehicle ? Math.max(-1, Math.min(1, turnBetween(vehicle.heading, heading) / 25)) : 0;
      ada.replica.inputs.set({ forward: 1, run: true, heading, strafe });
      sunk = Math.max(sunk, point.z - traveller.position.z);
      expect(runtime.sim.space.has(chunkOf(traveller.position))).toBe(true);
    });
    return { meters: metersBetween(start, player.position), sunk };
  }
  function stall() {
    isStalled = true;
    gate = new Promise((resolve) => (resume = () => ((isStalled = false), resolve())));
  }
  return { network, ctx, player, way, travel, stall, resume: () => resume() };
}

test.each(['on foot', 'in a car'])('one who outruns loading %s is held, and then goes on', async (how) => {
  const { network, ctx, player, way, travel, stall, resume } = await startOnHighway();
  const heading = headingOf(way[2].x - way[1].x, way[2].y - way[1].y);
  const car = how === 'in a car' ? ctx.entities.spawn({ archetype: 'car', at: way[1], heading }) : undefined;
  await network.run(20);
  if (car) player.enter(car);
  else ctx.players.set(player, { speed: 4 });
  stall();
  const out = await travel(900, car);
  expect(out).toEqual({ meters: expect.toSatisfy((meters) => meters > 190), sunk: expect.closeTo(0, 0) });
  expect((await travel(60, car)).meters).toBeLessThan(0.5);
  resume();
  expect(await travel(150, car)).toEqual({
    meters: expect.toSatisfy((meters) => meters > 20),
    sunk: expect.closeTo(0, 0),
  });
});

test('a teleport waits for the ground', async () => {
  const { network, player, way, stall, resume } = await startOnHighway();
  const [before, far] = [player.position, way[200]];
  stall();
  const arrival = player.teleport(far);
  await network.run(60);
  expect(player.position).toEqual(before);
  resume();
  const ticking = network.run(100, () => nextTurn());
  expect(await arrival).toBe('arrived');
  await ticking;
  expect(player.position.z).toBeCloseTo(far.z, 0);
});
