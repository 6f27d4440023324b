import type { PluginContext } from 'portalspace';
import { builtInPlugins } from 'portalspace/plugins';
import { createTestWorld, type TestWorldOptions } from 'portalspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { errorsIn, model, plugin } from '../plugins/support.ts';
import { FIXTURE } from '../support/fixture.ts';

async function start(options: TestWorldOptions) {
  let ctx!: PluginContext;
  const world = await createTestWorld({ ...options, plugins: [plugin('probe', (given) => (ctx = given))] });
  onTestFinished(() => world.close());
  return { world, ctx };
}

/** A player walks at a wall and is shot at, and a creature goes round the wall. All is measured from the corner. */
async function playAt(west: number, south: number) {
  const { world, ctx } = await start({ world: { type: 'flat' } });
  const at = (x: number, y: number, z = 0) => ({ x: west + x, y: south + y, z });
  const near = ({ x, y, z }) => [x - west, y - south, z];
  const client = await world.join('Ada', { at: at(-4, 0) });
  const player = ctx.players.find('Ada')!;
  const wall = ctx.entities.spawn({ model, at: at(2, 0), solid: { width: 0.5, depth: 10, height: 3 } });
  client.setInput({ forward: 1, heading: 90 });
  await world.tick(90);
  client.setInput({});
  const stopped = near(client.position);
  const [atPlayer, atWall] = [-1, 1].map((side) => ctx.world.castRay(at(10 * side, 0, 1), at(0.5 - 2 * side, 0, 1))!);

  const walker = ctx.entities.spawn({ model, at: at(8, 1) });
  const way: number[][] = [];
  let outcome = '';
  void walker.walkTo(at(-6, 3)).then((result) => (outcome = result));
  await world.until(() => way.push(near(walker.position)) && outcome);
  return {
    stopped,
    hits: [atPlayer.entity === player, atPlayer.distance, atWall.entity === wall, atWall.distance],
    seen: [wall, walker].map(({ id }) => client.entities.has(id)),
    outcome,
    widest: Math.max(...way.map(([, y]) => y)),
    end: way.at(-1)!,
    errors: errorsIn(world),
  };
}

const within = (digits: number) => (value: unknown) =>
  typeof value === 'number' ? expect.closeTo(value, digits) : value;

test('a player walks, collides and is hit, and a creature finds its way, anywhere as at the origin', async () => {
  const home = await playAt(0, 0);
  // The wall's faces are at x 1.75 and 2.25, and it ends at y 5. A body's radius is 0.48 m.
  expect(home).toMatchObject({ outcome: 'arrived', seen: [true, true], errors: [] });
  expect(home.stopped).toEqual([1.27, 0, 0].map(within(2)));
  expect(home.hits).toEqual([true, 10.8, true, 7.75].map(within(0)));
  expect(home.end).toEqual([-6, 3, 0].map(within(0)));
  expect(home.widest).toBeGreaterThan(5.48);
  // Each is a corner of the navmesh's tiles, as the origin is, so the way is the same.
  for (const [x, y] of [
    [-192_000, -57_600],
    [39_999_360, 39_999_360],
    [-39_999_360, 39_999_360],
  ]) {
    const [stopped, hits, end, [widest]] = [home.stopped, home.hits, home.end, [home.widest]].map((list) =>
      list.map(within(5)),
    );
    expect(await playAt(x, y), `at ${x}, ${y}`).toEqual({ ...home, stopped, hits, end, widest });
  }
});

test('a placement far out lives while a player is near, and not when one is 256 chunks away', async () => {
  const { world, ctx } = await start({ world: { type: 'flat', sea: -5 } });
  ctx.archetypes.add('post', { traits: { model, tags: ['post'] } });
  const [x, y] = [39_999_000, -39_999_000];
  ctx.placements.add({ key: 'post', archetype: 'post', position: { x, y } });
  const countNear = async (name: string, east: number) => {
    await world.join(name, { at: { x: x + east, y } });
    await world.tick(2);
    return world.entities.find({ tag: 'post' }).length;
  };
  expect([await countNear('Ada', -256 * 192), await countNear('Bob', 5)]).toEqual([0, 1]);
});

test('the ground ends at 40,000 km', async () => {
  const { world } = await start({ world: { type: 'flat', spawn: '39999990,0' } });
  expect((await world.join('Ada')).position).toMatchObject({ x: 39_999_990, z: 0 });
  await expect(world.join('Bob', { at: '40001000,0' })).rejects.toThrow('no_ground');
});

test('the island and dats are entries too', async () => {
  const [island, dats] = [
    await start({ world: { type: 'island' } }),
    await start({ world: { type: 'dats', folder: FIXTURE } }),
  ];
  expect(island.world.places.has('town')).toBe(true);
  expect((await dats.world.join('Ada')).position.cell >>> 16).toBe(0xa9b4);
});

test.each([
  [{ world: { type: 'flatt' } }, 'flat, level, heightmap, adt, planet, island, dats'],
  [{ world: { type: 'flat', see: 3 } }, '"see"'],
  [{ world: { type: 'flat', sea: 'high' } }, 'world.sea must be a height'],
  [{ world: { type: 'flat', spawn: 'nowhere' } }, '"nowhere" is not a place'],
  [{ world: { type: 'flat' }, dats: FIXTURE }, 'not both'],
])('%j is refused', (options, message) => expect(createTestWorld(options as never)).rejects.toThrow(message));

test('a place is written in metres, which can be read back', async () => {
  const world = await createTestWorld({ world: { type: 'flat' }, plugins: builtInPlugins });
  onTestFinished(() => world.close());
  const ada = await world.join('Ada', { at: '12.5,300' });
  ada.say('/loc');
  await world.tick();
  expect(ada.messages).toEqual(['Your location is: 12.5,300,0']);
});
