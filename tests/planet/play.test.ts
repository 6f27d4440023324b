import type { PluginContext } from 'portalspace';
import { createTestWorld } from 'portalspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { errorsIn, plugin } from '../plugins/support.ts';
import { PLANET, VALLEY } from './support.ts';

async function start(keys = {}, setup?: (ctx: PluginContext) => void) {
  let ctx!: PluginContext;
  const probe = plugin('probe', (given) => {
    ctx = given;
    setup?.(ctx);
  });
  const world = await createTestWorld({ world: { ...PLANET, ...keys }, plugins: [probe] });
  onTestFinished(() => world.close());
  const client = await world.join('Ada');
  const player = ctx.players.find('Ada')!;
  async function jump(to) {
    let outcome;
    void player.teleport(to).then((result) => (outcome = result));
    await world.until(() => outcome);
    return outcome;
  }
  return { world, ctx, client, player, jump };
}

test('a player starts on dry ground, swims in a mountain lake, and cannot pass the edge', async () => {
  const { world, ctx, client, player, jump } = await start();
  await world.tick(10);
  expect(player.swimming).toBe(false);
  expect(ctx.land.at(player.position)).toMatchObject({ climate: 'temperate' });

  const lake = { x: 19_988_400, y: 19_984_400 };
  await jump(lake);
  await world.tick(30);
  expect(player.swimming).toBe(true);
  expect(ctx.land.at(lake)!.water).toBeGreaterThan(300);
  expect(Math.abs(player.position.z - ctx.land.at(lake)!.water!)).toBeLessThan(2);

  for (const [from, heading] of [
    [39_999_996, 45],
    [4, 225],
  ]) {
    await jump({ x: from, y: from });
    client.setInput({ forward: 1, heading });
    await world.tick(120);
    for (const along of [player.position.x, player.position.y]) {
      expect(Math.abs(along - 20_000_000)).toBeGreaterThan(19_999_998);
      expect(Math.abs(along - 20_000_000)).toBeLessThanOrEqual(20_000_000);
    }
    expect(player.swimming).toBe(true);
  }
  for (const x of [-5, 40_000_050]) expect(await jump({ x, y: 1000 })).toBe('unreachable');
  expect(ctx.land.at({ x: -5, y: 0 })).toBeUndefined();
  expect(errorsIn(world)).toEqual([]);
});

test("a plugin's rule stands solid things on level ground, and takes them away again", async () => {
  const rule = {
    model: 'plant:crag',
    every: 150,
    climates: ['temperate' as const],
    flatten: 12,
    solid: { radius: 2, height: 5 },
  };
  let remove!: () => void;
  const { world, ctx, client, player, jump } = await start({ spawn: `${VALLEY.x},${VALLEY.y}` }, (given) => {
    remove = given.land.add('stones', rule);
  });
  await world.tick(2);
  const sites = await ctx.land.sites('stones', VALLEY, 500);
  expect(sites.length).toBeGreaterThan(5);
  expect(sites.every((site) => ctx.land.at(site)!.climate === 'temperate')).toBe(true);
  const [{ x, y, z }] = sites;
  async function walkEast() {
    await jump({ x: x - 10, y });
    client.setInput({ forward: 1, heading: 90 });
    await world.tick(120);
    return [player.position.x - x, player.position.z - z];
  }
  expect(await walkEast()).toEqual([expect.closeTo(-2.48, 1), expect.closeTo(0, 1)]);
  remove();
  await world.tick(2);
  expect(ctx.world.castRay({ x: x - 3, y, z: z + 4 }, { x: x + 3, y, z: z + 4 })).toBeUndefined();

  expect(() => ctx.land.add('a', { every: 1 })).toThrow(/every/);
  expect(() => ctx.land.add('a', { every: 20, flatten: 10 })).toThrow(/a quarter/);
  expect(() => ctx.land.add('a', { every: 20, model: 'plant:ent' })).toThrow(/The plants are plant:oak/);
  expect(() => ['a', 'b', 'c'].map((name) => ctx.land.add(name, { every: 4 }))).toThrow(/Give c a larger "every"/);
});
