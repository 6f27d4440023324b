import { builtInPlugins } from '@portalspace/rules';
import { headingOf, metersBetween, nearestOnLine, turnBetween } from '@portalspace/space';
import type { PluginContext } from 'portalspace';

import { createTestWorld } from 'portalspace/testing';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createLand, shapeOf } from '../../packages/worlds/planet/src/index.ts';
import { errorsIn, plugin } from '../plugins/support.ts';

async function start(entry) {
  let ctx!: PluginContext;
  const world = await createTestWorld({
    world: entry,
    plugins: [...builtInPlugins, plugin('probe', (given) => (ctx = given))],
  });
  const ada = await world.join('Ada', { role: 'admin' });
  return { world, ctx, ada, player: ctx.players.find('Ada')! };
}

let planet: Awaited<ReturnType<typeof start>>;
beforeAll(async () => void (planet = await start({ type: 'planet', seed: 7 })));
afterAll(() => planet.world.close());

const headingTo = (from, to) => headingOf(to.x - from.x, to.y - from.y);

async function goTo(place) {
  const arrival = planet.player.teleport(place);
  await planet.world.tick(3);
  expect(await arrival).toBe('arrived');
}

async function walkTo(to, ticksMax: number) {
  const { world, ada, player } = planet;
  for (let tick = 0; tick < ticksMax && metersBetween(player.position, to) > 0.5; tick++) {
    ada.setInput({ forward: 1, heading: headingTo(player.position, to) });
    await world.tick();
  }
  ada.setInput({});
}

test('routes join the places by name, and /tp goes to any town nearby', async () => {
  const { world, ctx, ada, player } = planet;
  const [home, ...others] = ctx.world.places.keys();
  expect(others).toHaveLength(15);
  for (const name of others) {
    const route = (await ctx.world.route(home, name))!;
    expect(metersBetween(route[0], ctx.world.spawn)).toBeLessThan(8);
    expect(metersBetween(route.at(-1)!, ctx.world.places.get(name)!)).toBeLessThan(8);
  }
  const unlisted = (await ctx.world.towns(home, 20_000)).at(-1)!;
  ada.say(`/tp ${unlisted.name}`);
  await world.until(() => metersBetween(player.position, unlisted.position) < 1);
  await expect(ctx.world.route(home, 'Nowhere')).rejects.toThrow('"Nowhere" is not a place');
  await expect(ctx.world.streets(home, 2001)).rejects.toThrow('radius');
});

test("a town's lanes all lead to each other, and its doors can be walked through", async () => {
  const { ctx, player } = planet;
  const { roads, lanes, doors } = await ctx.world.streets(ctx.world.spawn);
  const byId = new Map(lanes.map((lane) => [lane.id, lane]));
  const reached = new Set([lanes[0]]);
  for (const { points, turns } of reached) {
    for (const turn of turns) {
      const next = byId.get(turn.to)!;
      expect(
        metersBetween(turn.points[0], points.at(-1)!) + metersBetween(turn.points.at(-1)!, next.points[0]),
      ).toBeLessThan(1e-6);
      reached.add(next);
    }
  }
  expect(reached.size).toBe(2 * roads.length);
  expect(lanes.some(({ givesWay }) => givesWay)).toBe(true);

  const near = doors.toSorted(
    (a, b) => metersBetween(a.position, ctx.world.spawn) - metersBetween(b.position, ctx.world.spawn),
  );
  for (const { pavement, position } of near.slice(0, 5)) {
    await goTo(pavement);
    const onward = 2 / metersBetween(pavement, position);
    await walkTo(
      { x: position.x + onward * (position.x - pavement.x), y: position.y + onward * (position.y - pavement.y) },
      60,
    );
    expect(ctx.world.isIndoors(player.position)).toBe(true);
  }
});

test('a car and a walker follow a route over a bridge', async () => {
  const { world, ctx, ada, player } = planet;
  const crossing = await findBridge();
  const way = crossing.route.slice(crossing.at - 25, crossing.at + 25);
  await goTo(way[18]);
  await walkTo(way[25], 400);
  expect(player.position.z).toBeCloseTo(way[25].z, 0);
  expect(ctx.world.groundAt(way[25].x, way[25].y)!.z).toBeLessThan(way[25].z - 2);

  await goTo(way[0]);
  const car = ctx.entities.spawn({ archetype: 'car', at: way[1], heading: headingTo(way[1], way[2]) });
  await world.tick(5);
  player.enter(car);
  for (let tick = 0; tick < 900 && metersBetween(car.position, way.at(-4)!) > 4; tick++) {
    const { along, meters, point } = nearestOnLine(way, car.position);
    expect(Math.max(meters / 10, Math.abs(car.position.z - point.z))).toBeLessThan(0.25);
    const turn = turnBetween(car.heading, headingTo(car.position, way[Math.round(along / 6) + 2]));
    ada.setInput({ forward: 0.5, strafe: Math.max(-1, Math.min(1, turn / 25)) });
    await world.tick();
  }
  expect(metersBetween(car.position, way.at(-4)!)).toBeLessThan(4);
  expect(errorsIn(world)).toEqual([]);
});

async function findBridge() {
  const land = createLand(shapeOf({ seed: 7 }));
  for (const name of planet.ctx.world.places.keys()) {
    const route = (await planet.ctx.world.route(planet.ctx.world.spawn, name))!;
    const at = route.findIndex(({ x, y }) => land.waterAt(x, y) > -Infinity);
    if (at >= 0) return { route, at };
  }
  throw new Error('No route crosses water.');
}

test('a world without roads has no routes, streets or towns', async () => {
  const { world, ctx } = await start({ type: 'flat' });
  expect(await ctx.world.route('0,0', '50,50')).toBeUndefined();
  expect(await ctx.world.towns('0,0')).toEqual([]);
  expect(await ctx.world.streets('0,0')).toEqual({ roads: [], lanes: [], junctions: [], pavements: [], doors: [] });
  await world.close();
});
