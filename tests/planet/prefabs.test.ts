import { readFileSync } from 'node:fs';
import type { PluginContext } from 'portalspace';
import { Prefabs, rulePlugins } from 'portalspace/plugins';
import { createTestWorld } from 'portalspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { HUT } from '../houses/support.ts';
import { errorsIn, plugin } from '../plugins/support.ts';
import { startScripts } from '../scripts/support.ts';
import { PLANET, VALLEY } from './support.ts';

const IN_VALLEY = { ...PLANET, spawn: `${VALLEY.x},${VALLEY.y}` };
const FLAT = { type: 'flat', spawn: '2000,2000' };
const CAMP = {
  radius: 12,
  pieces: [
    { y: 5, plan: HUT, inside: [{ cell: 'B2', archetype: 'chest' }] },
    { x: 4, y: -3, heading: 10, model: 'bundled:signpost', tags: ['sign'] },
  ],
};

async function start(entry, prefabs, options = {}) {
  let ctx!: PluginContext;
  const camps = plugin('camps', (given) => (ctx = given).services.get(Prefabs).define(given, prefabs), {
    dependencies: ['spawners'],
  });
  const world = await createTestWorld({ world: entry, plugins: [...rulePlugins, camps], ...options });
  onTestFinished(() => world.close());
  await world.join('Ada');
  async function jump(to) {
    let outcome;
    void ctx.players
      .find('Ada')!
      .teleport(to)
      .then((result) => (outcome = result));
    await world.until(() => outcome);
    await world.tick(30);
  }
  const signs = () => ctx.entities.find({ tag: 'sign' });
  const heightsAround = ({ x, y }) => [-8, 8].flatMap((a) => [-8, 8].map((b) => ctx.world.groundAt(x + a, y + b)!.z));
  const warnings = () => world.logs.filter(({ level }) => level === 'warn').map(({ message }) => message);
  return { world, ctx, jump, signs, heightsAround, warnings };
}

test('a prefab comes at 150 m and goes at 250 m, turned to its heading, and comes back whole', async () => {
  const { world, ctx, jump, signs } = await start(FLAT, { camp: { ...CAMP, at: [{ x: 2300, y: 2000, heading: 90 }] } });
  const isWalled = () =>
    ctx.world.castRay({ x: 2305, y: 1990, z: 1, cell: 0 }, { x: 2305, y: 2000, z: 1 }) !== undefined;
  await jump({ x: 2130, y: 2000 });
  expect([signs().length, isWalled()]).toEqual([0, false]);
  await jump({ x: 2145, y: 2000 });
  expect(signs()).toMatchObject([{ position: { x: expect.closeTo(2297), y: expect.closeTo(1996) } }]);
  expect(signs()[0].heading).toBeCloseTo(100, 0);
  expect(isWalled()).toBe(true);
  expect(ctx.world.isIndoors(ctx.entities.find({ archetype: 'chest' })[0].position)).toBe(true);

  await jump({ x: 2045, y: 2000 });
  // As a car that someone has driven off would be.
  (signs()[0] as any).teleport({ x: 1900, y: 2000 });
  await jump({ x: 1910, y: 2000 });
  expect(signs()).toHaveLength(1);
  await jump({ x: 2030, y: 2000 });
  expect([signs(), ctx.entities.find({ archetype: 'chest' })]).toEqual([[], []]);
  await jump({ x: 2280, y: 2000 });
  expect([signs().length, isWalled()]).toEqual([1, true]);
  expect(errorsIn(world)).toEqual([]);
});

test('a placement levels a slope for as long as it is there', async () => {
  const { world, ctx, jump, signs, heightsAround, warnings } = await start(IN_VALLEY, { camp: CAMP });
  const position = { x: VALLEY.x + 60, y: VALLEY.y + 20 };
  await jump(VALLEY);
  const [natural, { z }] = [heightsAround(position), ctx.world.groundAt(position.x, position.y)!];
  expect(Math.max(...natural) - Math.min(...natural)).toBeGreaterThan(0.3);
  const remove = ctx.placements.add({ key: 'one', archetype: 'camp', position });
  await world.tick(40);
  const [sign] = signs();
  await world.tick(40);
  expect(signs()).toEqual([sign]);
  expect([...heightsAround(position), sign.position.z]).toEqual(Array(5).fill(expect.closeTo(z, 1)));
  remove();
  await world.tick(20);
  expect([signs(), heightsAround(position), warnings()]).toEqual([[], natural, []]);
});

test("the manual's camps stand on a planet's terraces, only near players", async () => {
  const code = /```lua\n(.*?)```/s.exec(readFileSync('docs/rules.md', 'utf8'))![1];
  let ctx!: PluginContext;
  const probe = plugin('probe', (given) => (ctx = given));
  const { world } = await startScripts(
    { 'camps.lua': code },
    { world: IN_VALLEY, terrain: undefined, plugins: [...rulePlugins, probe] },
  );
  const ada = ctx.players.find('Ada')!;
  const [site] = await ctx.land.sites('camp', VALLEY, 3000);
  const within = (archetype) =>
    ctx.entities.find({ archetype, near: { ...site, cell: ada.position.cell }, within: 20 });
  void ada.teleport({ x: site.x + 40, y: site.y });
  await world.until(() => within('creature').length === 2);
  expect(within('spawner')[0].position.z).toBeCloseTo(site.z, 1);
  expect(within('chest')).toHaveLength(1);
  void ada.teleport({ x: site.x + 400, y: site.y });
  await world.until(() => within('creature').length + within('chest').length === 0);
  expect(errorsIn(world)).toEqual([]);
});

test('faults are named, and copies over the limit wait', async () => {
  const at = Array.from({ length: 201 }, (_, i) => ({ x: 2000 + (i % 15) * 5, y: 2000 + Math.floor(i / 15) * 5 }));
  const pieces = [{ archetype: 'dragon' }, CAMP.pieces[1]];
  const { ctx, jump, signs, warnings } = await start(FLAT, { sign: { radius: 5, pieces, at } });
  await jump({ x: 1990, y: 1990 });
  expect(signs()).toHaveLength(200);
  expect(warnings().toSorted()).toEqual([expect.stringMatching(/200 copies/), expect.stringMatching(/dragon/)]);
  const define = (change) => () => ctx.services.get(Prefabs).define(ctx, { camp: { ...CAMP, ...change } });
  expect(define({ radius: 500 })).toThrow('from 4 to 100');
  expect(define({ radius: 4 })).toThrow('piece number 1');
  expect(define({ things: [] })).toThrow('no key "things"');
  expect(define({ at: ['nowhere'] })).toThrow('not a place');
  expect(define({ land: { every: 20 } })).toThrow('at least 48');
  expect(define({ pieces: Array(101).fill({}) })).toThrow('may have 100');
});
