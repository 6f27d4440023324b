import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SOURCES } from '@portalspace/catalog';
import { openSession } from '@portalspace/client';
import { locate } from '@portalspace/mover';
import { definePlugin } from '@portalspace/sdk';
import { isIndoors } from '@portalspace/space';
import { createTestWorld } from 'portalspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { api, eventually, joinAsAdmin, serve } from '../accounts/support.ts';
import { runCli } from '../support/cli.ts';
import { contentsOf, exportable } from '../export/support.ts';
import { greysFile } from '../land/maps.ts';
import { levelFile, worldOn } from '../levels/support.ts';
import { scratchFolder } from '../support/fixture.ts';
import { HOUSE, HUT, MOSSY, work } from './support.ts';

async function enter(link: string) {
  const session = await openSession(link, { name: 'Walker', sources: SOURCES });
  onTestFinished(() => session.close());
  return { session, hasRoomAt: (x, y, z) => () => isIndoors(locate(session.space, { x, y, z })) };
}

test('in dats, clients collide with the buildings of builders and plugins, and a replay has them too', async () => {
  const [data, plugins] = [await scratchFolder('data'), await scratchFolder('plugins')];
  const recording = join(data, 'game.rec');
  const place = `await ctx.buildings.place(${JSON.stringify(HUT)}, { x: 32550, y: 34632, z: 200 })`;
  await writeFile(
    join(plugins, 'hut.js'),
    `export default { name: 'hut', apiVersion: 1, async setup(ctx) { ${place}; } }`,
  );
  const server = await serve({ data, plugins, args: ['--bare', '--spawn', '32568,34632', '--record', recording] });
  const ada = await joinAsAdmin(server, 'Ada');
  const { session, hasRoomAt } = await enter(server.link);
  const { x, y, z } = session.me!.position;
  await eventually(hasRoomAt(32550, 34632, 201)).toBe(true);

  await api(server, 'build', work('material', 'mossy', undefined, MOSSY), ada.token);
  await api(server, 'build', work('building', 'a', undefined, { position: { x, y }, plan: HOUSE }), ada.token);
  await eventually(hasRoomAt(x, y, z + 5)).toBe(true);
  await eventually(() => isIndoors(session.me!.position.cell)).toBe(true);
  expect(hasRoomAt(32550, 34632, 201)()).toBe(true);
  expect(JSON.parse(session.world.materials.json)).toEqual({ mossy: MOSSY });
  await api(server, 'build', { type: 'undo' }, ada.token);
  await eventually(() => isIndoors(session.me!.position.cell)).toBe(false);
  await server.stop();
  expect((await runCli(['replay', recording])).stdout).toContain('every state hash matches');
});

test('a cart and an exported site hold what was built', async () => {
  const works = {
    buildings: [{ key: 'a', position: { x: 20, y: 20 }, plan: HOUSE }],
    materials: [{ key: 'mossy', ...MOSSY }],
    trees: [{ key: 'guard', parameters: { bashful: false } }],
  };
  const game = await exportable({
    'portalspace.yaml': 'worlds:\n  lobby: { type: flat }\n',
    'plugins/guard.js': `export default { name: 'guard', apiVersion: 1, setup(ctx) {
      ctx.entities.spawn({ model: 'bundled:villager', at: ctx.world.spawn, animationTree: 'guard' });
    } }`,
    'edits.yaml': `format: portalspace-edits\nversion: 3\n${Object.entries(works)
      .map(([name, list]) => `${name}: ${JSON.stringify(list)}\n`)
      .join('')}`,
  });
  expect(await game.run('edits', 'import', 'edits.yaml')).toMatchObject({ code: 0 });
  expect(await Promise.all([game.pack(), game.exportIt()])).toMatchObject([{ code: 0 }, { code: 0 }]);
  const site = await contentsOf(game.site);
  expect([site.includes('|. . . p|k|'), site.includes('mossy'), site.includes('bashful')]).toEqual([true, true, true]);
  const { session, hasRoomAt } = await enter((await game.serve('--trust')).link);
  await eventually(hasRoomAt(20, 20, 5)).toBe(true);
  expect(session.world.materials.json).toContain('mossy');
  await eventually(() => [...session.entities.values()].find(({ tree }) => tree)?.parameters).toEqual({
    bashful: false,
  });
});

test('in a level, a building is solid on every side of a corner of the chunks', async () => {
  let hut;
  const setup = async (ctx) => (hut = await ctx.buildings.place(HUT, { x: 0, y: 0 }));
  const file = await levelFile((level) => level.floor());
  const world = await worldOn(file, { spawn: '10,10' }, [
    definePlugin({ name: 'mason', apiVersion: 1, setup }),
  ] as never);
  const [ada, bea] = [
    await world.join('Ada', { at: { x: -1.25, y: 6, z: 0 } }),
    await world.join('Bea', { at: { x: -6, y: -1, z: 0 } }),
  ];
  ada.setInput({ forward: 1, heading: 180 });
  bea.setInput({ forward: 1, heading: 90 });
  await world.tick(90);
  expect(ada.position.cell).toBe(hut.placeOf('A2').cell);
  expect(bea.position.x).toBeLessThan(-2.5);
});

test('on the slope of a heightmap, a building can be walked into', async () => {
  let hut;
  const setup = async (ctx) => (hut = await ctx.buildings.place(HUT, { x: 100, y: 100 }));
  const file = await greysFile(2, 2, (x) => 65_535 * x);
  const world = await createTestWorld({
    world: { type: 'heightmap', file, size: 256, heights: [0, 50], scenery: false },
    plugins: [definePlugin({ name: 'mason', apiVersion: 1, setup })],
  });
  onTestFinished(() => world.close());
  const ada = await world.join('Ada', { at: { x: 98.75, y: 116 } });
  ada.setInput({ forward: 1, heading: 180 });
  await world.until(() => isIndoors(ada.position.cell), { seconds: 10 });
  expect(ada.position.z).toBeCloseTo(hut.position.z, 1);
});
