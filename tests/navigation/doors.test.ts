import { definePlugin, type PluginContext } from 'portalspace';
import { createTestWorld } from 'portalspace/testing';
import { afterAll, expect, test } from 'vitest';
import { metersBetween, terrainOf } from './support.ts';

const MODEL = 'bundled:villager';
const DOOR = { width: 0.2, depth: 2.4, height: 2.5 };
const [WEST, EAST] = [
  { x: 5, y: 5 },
  { x: 25, y: 5 },
];

let ctx: PluginContext;
const world = await createTestWorld({
  // A yard of 30 m, split along x 15 by a chasm with a bridge at y 5 and another at y 25.
  terrain: terrainOf((x, y) => {
    const isChasm = Math.abs(x - 15) < 1 && Math.abs(Math.abs(y - 15) - 10) > 1.2;
    return isChasm || Math.max(Math.abs(x - 15), Math.abs(y - 15)) > 16 ? undefined : 0;
  }),
  plugins: [definePlugin({ name: 'yard', apiVersion: 1, setup: (given) => void (ctx = given) })],
});
afterAll(() => world.close());
const [near, far] = [5, 25].map((y) => ctx.entities.spawn({ model: MODEL, at: { x: 15, y } }));

/** Which bridge a new walker takes, and what its walk comes to. `meanwhile` runs when it has set off. */
async function cross(to: Parameters<typeof near.walkTo>[0] = EAST, meanwhile?: () => void) {
  const walker = ctx.entities.spawn({ model: MODEL, at: WEST, solid: { width: 0.6, depth: 0.6, height: 1.8 } });
  let [outcome, bridge, touched] = ['', 'none', false];
  void walker.walkTo(to).then((result) => (outcome = result));
  await world.tick(15);
  meanwhile?.();
  await world.until(() => {
    const { position } = walker;
    if (Math.abs(position.x - 15) < 0.3) bridge = position.y < 15 ? 'near' : 'far';
    touched ||= Boolean(near.traits.solid) && metersBetween(position, near.position) < 2;
    return outcome;
  });
  walker.remove();
  return { outcome, bridge, touched };
}

function shut(...doors: (typeof near)[]) {
  for (const door of [near, far]) door.set({ solid: doors.includes(door) && DOOR });
}

test('the route follows the doors as they shut and open', async () => {
  const routes = [];
  for (const doors of [[], [near], [near, far], [far]]) {
    shut(...doors);
    const { outcome, bridge } = await cross();
    routes.push(`${outcome} ${bridge}`);
  }
  expect(routes).toEqual(['arrived near', 'arrived far', 'unreachable none', 'arrived near']);
});

test('a walker turns aside, or gives up, as soon as a door shuts ahead of it', async () => {
  shut();
  expect(await cross(EAST, () => shut(near))).toEqual({ outcome: 'arrived', bridge: 'far', touched: false });
  shut();
  expect(await cross(EAST, () => shut(near, far))).toEqual({ outcome: 'unreachable', bridge: 'none', touched: false });
});

test('a shut door can itself be walked to, but a spot just behind it cannot', async () => {
  shut(near, far);
  expect(await cross(near)).toEqual({ outcome: 'arrived', bridge: 'none', touched: true });
  expect(await cross({ x: 15.7, y: 5 })).toMatchObject({ outcome: 'unreachable' });
});

test('a gate that has glided up lets a walker under it', async () => {
  shut(near, far);
  void near.moveTo({ x: 15, y: 5, z: 2.2 }, { seconds: 0.5 });
  await world.tick(20);
  expect(await cross()).toMatchObject({ outcome: 'arrived', bridge: 'near' });
  expect(world.logs.filter(({ level }) => level === 'error')).toEqual([]);
});
