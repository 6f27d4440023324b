import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join as joinPath, relative } from 'node:path';
import { chunkAt, formatChunk, outdoorCellAt } from '@portalspace/space';
import { connect } from 'portalspace/client';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { api, command, eventually, join, joinAsAdmin, refusalOf, verdictOn } from '../accounts/support.ts';
import { runCli } from '../support/cli.ts';
import { FIXTURE, scratchFolder } from '../support/fixture.ts';
import { gameWith } from '../support/worlds.ts';

const FAR = { x: 39_999_000.25, y: -39_999_000.5 };

async function colourOf(server, tile: string) {
  const bytes = await (await fetch(`${server.url}/assets/map/tiles/${tile}`)).arrayBuffer();
  const { channels } = await sharp(Buffer.from(bytes)).stats();
  const [red, green, blue] = channels.map(({ mean }) => mean);
  return green > Math.max(red, blue) ? 'green' : blue > red ? 'blue' : 'other';
}

test('far out in a flat world, a bot is predicted and replayed, and no dat is made', async () => {
  const game = await gameWith(`far-field: { type: flat, sea: -5, spawn: '${FAR.x},${FAR.y}' }`);
  const recording = joinPath(game.folder, 'game.rec');
  const server = await game.serve('--record', recording);
  expect([server.printed(), server.invite]).toEqual([expect.stringContaining('Far Field is open'), undefined]);
  const bot = await connect(server.link, { name: 'Ada' });
  onTestFinished(() => bot.close());
  expect((bot as any).worldInfo.source).toEqual({ type: 'flat', sea: -5 });
  expect((bot as any).spaceReady).toBe(true);
  const from = { ...bot.me.position };
  expect(Math.hypot(from.x - FAR.x, from.y - FAR.y, from.z)).toBeLessThan(5);
  bot.setInput({ forward: 1, heading: 90, run: true });
  await eventually(() => bot.me.position.x - from.x).toBeGreaterThan(5);
  expect([bot.me.position.y, bot.me.position.z]).toEqual([expect.closeTo(from.y, 3), expect.closeTo(0, 1)]);

  const tileAt = (level: number) => [level, ...[FAR.x, FAR.y].map((at) => Math.floor(at / 48 / 2 ** level))].join('/');
  expect(await colourOf(server, tileAt(2))).toBe('green');
  expect((await fetch(`${server.url}/assets/map/tiles/0/833334/0`)).status).toBe(404);
  const { bounds } = await (await fetch(`${server.url}/assets/map/overview`)).json();
  expect(bounds).toEqual({ west: -4e7, south: -4e7, east: 4e7, north: 4e7 });

  await bot.close();
  await server.stop();
  expect((await readdir(game.data, { recursive: true })).filter((name) => name.endsWith('.dat'))).toEqual([]);
  expect((await runCli(['replay', recording])).stdout).toContain('every state hash matches');
  expect(JSON.parse(await command(game.data, 'saves', 'list', '--json'))).toMatchObject([
    { id: 'far-field', name: 'Far Field', players: 1, folder: null },
  ]);
});

test('things are placed far out in a flat world, exported, and imported into another', async () => {
  const game = await gameWith(`lobby: { type: flat, spawn: '${FAR.x},${FAR.y}' }`);
  const server = await game.serve();
  const ada = await joinAsAdmin(server, 'Ada');
  const [x, y] = [FAR.x + 3.001, FAR.y + 2];
  const chest = {
    key: 'built:chest',
    archetype: 'prop',
    position: { x, y, cell: outdoorCellAt(x, y) },
    traits: { model: 'bundled:chest', name: 'Chest' },
  };
  const order = (body) => api(server, 'build', body, ada.token);
  const place = (after) => order({ type: 'place', changes: [{ after }] });
  expect(await place(chest)).toMatchObject({ status: 200 });
  await eventually(() => [...ada.bot.entities.values()].find(({ name }) => name === 'Chest')?.position).toMatchObject({
    x: expect.closeTo(x, 1),
    y: expect.closeTo(y, 1),
  });
  const listed = await api(server, `build/placements?chunks=${chunkAt(x, y)}`, undefined, ada.token);
  expect(listed[0]).toMatchObject([{ placement: chest }]);
  expect((await place({ ...chest, key: 'built:2', traits: { model: '0x02000001' } })).message).toContain(
    'has no model',
  );
  const dab = await order({ type: 'dab', stroke: 'one', x, y, radius: 0, brush: { tool: 'raise', meters: 1 } });
  expect(dab).toMatchObject({ status: 200 });
  await eventually(() => ada.bot.me.position.z).toBeGreaterThan(0.2);
  await server.stop();

  const [file, again] = ['edits.yaml', 'again.yaml'].map((name) => joinPath(game.folder, name));
  await command(game.data, 'edits', 'export', file, ...game.flags);
  expect(await readFile(file, 'utf8')).toMatch(new RegExp(`landblock: ${formatChunk(chunkAt(x, y))}\n.*x: ${x}`, 's'));
  const bake = ['world', 'bake', '--out', joinPath(game.folder, 'baked'), ...game.flags];
  expect(await refusalOf(game.data, ...bake)).toContain('Only dats can be baked');
  await game.list('copy: { type: flat }');
  expect(await command(game.data, 'edits', 'import', file, ...game.flags)).toContain('2 edits added');
  await command(game.data, 'edits', 'export', again, ...game.flags);
  expect(await readFile(again, 'utf8')).toBe(await readFile(file, 'utf8'));
});

test('a world’s id holds its saves and admissions, and dats under it stay private', async () => {
  const game = await gameWith('home: { type: flat, sea: 2 }');
  const setup =
    "(ctx) => ctx.commands.add('where', { help: 'Where', run: ({ player }) => player.tell(`In ${ctx.world.id}`) })";
  const plugins = await scratchFolder();
  await writeFile(joinPath(plugins, 'where.js'), `export default { name: 'where', apiVersion: 1, setup: ${setup} };`);
  const open = await game.serve('--plugins', plugins, '--bare');
  const { token, ask } = await join(open, { name: 'Ada' });
  await ask('/where', 'In home');
  expect(await colourOf(open, '3/-1/-1')).toBe('blue');
  await open.stop();

  await game.list(`home: { type: dats, folder: ${JSON.stringify(relative(game.folder, FIXTURE))} }`);
  const closed = await game.serve();
  expect(await verdictOn(closed, { token })).toBe('invite_required');
  expect(await verdictOn(closed, { token, invite: closed.invite })).toBe('welcome');
  await closed.stop();

  await game.list(`away: { type: dats, folder: ${JSON.stringify(FIXTURE)} }`);
  const renamed = await game.serve('--public');
  expect(renamed.invite).toBeUndefined();
  await eventually(() => renamed.logs()).toContain('portalspace saves move home away');
});

test('world ground asks a listed world, and a bad spawn names its line', async () => {
  const game = await gameWith('lobby: { type: flat, spawn: nowhere }');
  const ask = (id: string) =>
    runCli(['world', 'ground', '--world', id, ...game.flags], { input: '-39999000 5\n5e7 0\n' });
  expect((await ask('lobby')).stdout).toBe('{"ok":true,"z":0}\n{"ok":false,"code":"out_of_bounds"}\n');
  expect((await ask('loby')).stderr).toContain('has no world "loby". It has lobby.');
  await expect(game.serve()).rejects.toThrow('line 2: lobby: spawn "nowhere" is not a place');
});
