import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join as joinPath } from 'node:path';
import { INVITE_HEADER, MAP_SEA_COLOR, TOKEN_HEADER } from '@portalspace/protocol';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { api, eventually, join, joinAsAdmin } from '../accounts/support.ts';
import { FIXTURE } from '../support/fixture.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { colorOnMap } from './support.ts';

const PLUGIN = `
  import { definePlugin } from 'portalspace';
  export default definePlugin({
    name: 'hiding',
    apiVersion: 1,
    setup(ctx) {
      const add = (name, run) => ctx.commands.add(name, { help: '', run: ({ player }) => (run(player), player.tell('done')) });
      add('vanish', (player) => ctx.players.set(player, { hidden: true }));
      add('shun', (player) => player.setVisible(ctx.players.find('Ada'), false));
      add('loc', () => {});
      add('spoil', () => ctx.events.on('mapViewed', ({ pins }) => pins.push({ at: 'nowhere', label: '' })));
    },
  });`;
const PLACES = { green: '32543,34655', cottage: '0xA9B40100 [81.8 104.6 55.5]', vault: '0x01D90100 [10 -10 0]' };

let folder: string;
let server: TestServer;
beforeAll(async () => {
  folder = await mkdtemp(joinPath(tmpdir(), 'portalspace-'));
  const [dats, plugins] = ['dats', 'plugins'].map((name) => joinPath(folder, name));
  await cp(FIXTURE, dats, { recursive: true, filter: (path) => !path.includes('expected') });
  await writeFile(joinPath(dats, 'world.json'), JSON.stringify({ places: PLACES }));
  await mkdir(plugins);
  await writeFile(joinPath(plugins, 'hiding.js'), PLUGIN);
  server = await startServer({ dats, plugins });
});
afterAll(async () => {
  await server.stop();
  await rm(folder, { recursive: true, force: true });
});

const get = (path: string, headers = {}) =>
  fetch(`${server.url}/assets/map/${path}`, { headers: { [INVITE_HEADER]: server.invite!, ...headers } });
const now = async (token?: string) => (await get('now', token && { [TOKEN_HEADER]: token })).json();

let adaToken: string | undefined;
async function joinAda() {
  const ada = await (adaToken ? join(server, { token: adaToken }) : joinAsAdmin(server, 'Ada'));
  adaToken = ada.token;
  return ada;
}

test('tiles show the fixture’s roofs, land and sea where they are, at every level', async () => {
  const [red, green, blue] = await colorOnMap(get, 1, 32529.8, 34664.6);
  expect(red > 150 && blue > 80 && green < 70, 'the cottage’s roof is #ee1884').toBe(true);
  const sea = [16, 8, 0].map((shift) => expect.closeTo((MAP_SEA_COLOR >> shift) & 255, -1));
  for (const level of [0, 4, 5, 7, 9]) {
    expect(await colorOnMap(get, level, 32543, 34600), `level ${level}`).not.toEqual(sea);
    expect(await colorOnMap(get, level, 32543, 36600), `level ${level}`).toEqual(sea);
  }
});

test('a tile that a browser has is not sent again, and one that cannot be is not found', async () => {
  const etag = (await get('tiles/3/84/90')).headers.get('etag');
  expect((await get('tiles/3/84/90', { 'if-none-match': etag })).status).toBe(304);
  for (const path of ['10/0/0', '9/2/0', '0/-1/0', '0/0.5/0', 'a/b/c'])
    expect((await get(`tiles/${path}`)).status).toBe(404);
});

test('the overview bounds the landblocks, and tells a house from a dungeon', async () => {
  const { bounds, places } = await (await get('overview')).json();
  expect(places).toEqual([
    { name: 'green', x: 32543, y: 34655, layer: 'outdoors' },
    { name: 'cottage', x: 32530, y: 34665, layer: 'indoors' },
    { name: 'vault', x: 202, y: 41654, layer: 'dungeon' },
  ]);
  expect(bounds.west).toBeLessThanOrEqual(192);
  expect(Math.min(bounds.east - 0xab * 192, bounds.north - 0xda * 192)).toBeGreaterThanOrEqual(0);
});

test('the tiles follow a builder’s road, and its undoing', async () => {
  const { token } = await joinAda();
  const spot = { x: 32568, y: 34632 };
  const tagsNow = () =>
    Promise.all(
      ['2/169/180', '9/1/1', '2/168/178'].map(async (path) => (await get(`tiles/${path}`)).headers.get('etag')),
    );
  const isRoad = async () => (await colorOnMap(get, 2, spot.x + 1, spot.y + 1)).every((channel) => channel > 170);
  const before = await tagsNow();
  expect(await isRoad()).toBe(false);
  const brush = { tool: 'road', laid: true };
  expect(await api(server, 'build', { type: 'dab', stroke: 'one', ...spot, radius: 48, brush }, token)).toMatchObject({
    status: 200,
  });
  await eventually(isRoad).toBe(true);
  expect((await tagsNow()).map((tag, index) => tag === before[index])).toEqual([false, false, true]);
  await api(server, 'build', { type: 'undo' }, token);
  await eventually(tagsNow).toEqual(before);
});

test('each viewer gets their own map, and nobody gets a hidden player', async () => {
  const ada = await joinAda();
  const [bob, cy, dot] = await Promise.all(['Bob', 'Cy', 'Dot'].map((name) => join(server, { name })));
  await cy.ask('/vanish', 'done');
  await dot.ask('/shun', 'done');
  await bob.ask('/bookmark camp', 'Bookmarked');
  ada.bot.say('/tp vault');
  await eventually(async () => (await now(bob.token)).players).toMatchObject([
    { name: 'Dot', layer: 'outdoors' },
    { name: 'Ada', layer: 'dungeon', place: expect.stringMatching(/^0x01D90100 \[10 -10 /) },
  ]);
  expect(await now(bob.token)).toEqual({
    players: expect.anything(),
    pins: [expect.objectContaining({ name: 'camp', command: '/recall camp' })],
    loaded: [],
  });
  expect(await now(ada.token)).toEqual({
    players: [expect.objectContaining({ name: 'Bob' })],
    pins: [],
    loaded: expect.arrayContaining([0xa9b4, 0x01d9]),
    travelCommand: '/tp',
  });
  expect((await now()).players.map(({ name }) => name)).toEqual(['Bob', 'Ada']);

  // The operator's /loc has taken the place of the built-in one.
  await bob.ask('/loc', 'done');
  await bob.ask('/spoil', 'done');
  expect(await now(bob.token)).toEqual({ players: [], pins: [], loaded: [] });
  await eventually(() => server.logs()).toContain('Plugin hiding failed in mapViewed');

  const before = bob.bot.worldSeconds;
  await ada.ask('/time stop', 'stopped');
  await ada.ask('/time later', 'stopped');
  await eventually(() => bob.bot.worldSeconds).toBeGreaterThan(before + 200);
  const late = await join(server, { name: 'Late' });
  await eventually(() => late.bot.worldSeconds).toBe(bob.bot.worldSeconds);
});
