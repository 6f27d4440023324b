import { join as joinPath } from 'node:path';
import { openSession } from '@portalspace/client';
import { PROTOCOL_VERSION, serverFrames, TOKEN_HEADER, WORLD_HEADER } from '@portalspace/protocol';
import { outdoorCellAt } from '@portalspace/space';
import { connect } from 'portalspace/client';
import { expect, onTestFinished, test } from 'vitest';
import { webTransport } from '../../packages/view/client/src/transport.ts';
import { api, command, eventually, join, joinAsAdmin, verdictOn } from '../accounts/support.ts';
import { METRICS_TOKEN, metric, openRaw } from '../hosting/support.ts';
import { runCli } from '../support/cli.ts';
import { FIXTURE } from '../support/fixture.ts';
import { travellingGame } from '../support/travel.ts';

const LOBBY = 'lobby: { type: flat }';
const ARENA = "arena: { type: flat, sea: -5, spawn: '5000,5000', instanced: true }";
const TOWN = `town: { type: dats, folder: ${JSON.stringify(FIXTURE)}, spawn: '32532,34655' }`;

const namesSeenBy = (bot) => [...bot.entities.values()].map(({ name }) => String(name)).toSorted();
const textsOf = ({ ui }) => ui.items.flatMap((item) => (item.type === 'text' ? item.text : []));

test('a bot travels through three worlds of a private game, each of which replays', async () => {
  const game = await travellingGame(LOBBY, ARENA, TOWN);
  const recording = joinPath(game.folder, 'game.rec');
  const server = await game.serve('--record', recording, '--metrics-token', METRICS_TOKEN);
  expect(server.printed()).toContain('Its worlds are lobby, arena (instanced), town.');
  expect(await verdictOn(server, { name: 'Stranger' })).toBe('invite_required');
  expect((await fetch(`${server.url}/assets/map/overview`)).status).toBe(403);

  const bot = await connect(server.link, { name: 'Ada' });
  onTestFinished(() => bot.close());
  const [heard, arrivals] = [[] as string[], [] as unknown[]];
  bot.on('chat', ({ text }) => heard.push(text));
  bot.on('travelled', ({ world }) => arrivals.push([world, bot.world, Math.round(bot.me.position.x / 100)]));
  expect(bot.world).toBe('lobby');

  for (const [typed, id] of [
    ['town', 'town'],
    ['arena', 'arena#1'],
  ]) {
    bot.say(`/go ${typed}`);
    await eventually(() => bot.world).toBe(id);
    await eventually(() => [namesSeenBy(bot), textsOf(bot)]).toEqual([['Ada', `Sign of ${id}`], [`Now in ${id}`]]);
    await eventually(() => (bot as any).spaceReady).toBe(true);
    const { x } = bot.me.position;
    bot.setInput({ forward: 1, heading: 90 });
    await eventually(() => bot.me.position.x - x).toBeGreaterThan(1);
    bot.setInput({});
  }
  expect(arrivals).toEqual([
    ['town', 'town', 325],
    ['arena#1', 'arena#1', 50],
  ]);
  expect(heard).toEqual(expect.arrayContaining(['Leaving lobby', 'Leaving town']));

  const here = (query: string) => fetch(`${server.url}/plugins/guide/here?invite=${server.invite}${query}`);
  expect(await (await here('')).text()).toBe('lobby');
  expect(await (await here('&world=arena%231')).text()).toBe('arena#1');
  expect((await here('&world=arena%232')).status).toBe(404);
  expect(await server.status()).toMatchObject({
    players: 1,
    worlds: [{ id: 'lobby' }, { id: 'town', players: 0 }, { id: 'arena#1', players: 1 }],
  });
  expect(await metric(server, 'world_players{world="arena"}')).toBe(1);

  await game.saveGuide(2);
  await eventually(() => (bot.say('/version'), heard)).toContain('arena#1 runs 2');

  await bot.close();
  await server.stop();
  const { stdout } = await runCli(['replay', recording]);
  expect(Array.from(stdout.matchAll(/of (\S+), and every state hash matches/g), ([, id]) => id).toSorted()).toEqual([
    'arena#1',
    'lobby',
    'town',
  ]);
  expect((await runCli(['replay', recording, '--world', 'arena'])).stdout).toMatch(/^Replayed \d+ ticks, .*\n$/);
});

test('what a client sent for the old world is dropped, and one that loses its link on the way comes back in the new', async () => {
  const server = await (await travellingGame(LOBBY, ARENA)).serve('--bare');
  const { socket, send } = await openRaw(server);
  const frames: any[][] = [];
  socket.on('message', (data: Buffer) => frames.push((serverFrames.decode(data) as any).messages));
  const latest = (type: string) => frames.flat().findLast((message) => message.type === type);
  const run = (sequence: number) =>
    ({ type: 'input', sequence, forward: 100, strafe: 0, heading: 9000, buttons: 1, seenTick: 0, delay: 0 }) as const;
  send({ type: 'hello', version: PROTOCOL_VERSION, name: 'Ada' } as never);
  await eventually(() => latest('self')).toBeDefined();
  send({ type: 'command', text: '/go arena' });
  await eventually(() => latest('world')?.world.id).toBe('arena#1');
  expect(frames.find(([{ type }]) => type === 'world')!.map(({ type }) => type)).toContain('snapshot');
  send(run(500), run(501), { type: 'entered' }, run(1));
  await eventually(() => latest('self').ack).toBe(1);
  socket.terminate();

  // Its link dies with the news of the journey on it.
  let isDeaf = false;
  const transport = {
    fetch,
    async open(url, listener) {
      const channel = await webTransport.open(url, {
        ...listener,
        onFrame(frame) {
          if (isDeaf || (serverFrames.decode(frame) as any).messages[0].type !== 'world')
            return listener.onFrame(frame);
          isDeaf = true;
          channel.drop();
          listener.onClose();
        },
      });
      return channel;
    },
  };
  const bot = await connect(server.link, { name: 'Bea', reconnect: true, transport });
  onTestFinished(() => bot.close());
  bot.say('/go arena');
  await eventually(() => [isDeaf, bot.world, namesSeenBy(bot), textsOf(bot)]).toEqual([
    true,
    'arena#2',
    ['Bea', 'Sign of arena#2'],
    ['Now in arena#2'],
  ]);
});

test('building in an instance changes its template, and staff, spectators and load bots reach any world', async () => {
  const game = await travellingGame(LOBBY, ARENA);
  const server = await game.serve();
  const [ada, bea] = [await joinAsAdmin(server, 'Ada'), await join(server, { name: 'Bea' })];
  await bea.ask('/world arena', 'You may not use /world');
  ada.bot.say('/world arena');
  await eventually(() => ada.bot.world.id).toBe('arena#1');
  bea.bot.say('/go arena');
  await eventually(() => bea.bot.world.id).toBe('arena#2');
  await eventually(() => ada.bot.mayBuild).toBe(true);

  const position = { x: 5003, y: 5000, cell: outdoorCellAt(5003, 5000) };
  const after = { key: 'built:1', archetype: 'prop', position, traits: { model: 'bundled:chest', name: 'Chest' } };
  expect(await api(server, 'build', { type: 'place', changes: [{ after }] }, ada.token)).toMatchObject({ status: 200 });
  for (const { bot } of [ada, bea]) await eventually(() => namesSeenBy(bot)).toContain('Chest');
  const exported = (...flags: string[]) =>
    command(game.data, 'edits', 'export', joinPath(game.folder, 'edits.yaml'), ...game.flags, ...flags);
  expect([await exported(), await exported('--world', 'arena')]).toEqual([
    expect.stringContaining('0 landblocks'),
    expect.stringContaining('1 landblock'),
  ]);

  const mapOf = (world: string) =>
    fetch(`${server.url}/assets/map/now`, { headers: { [TOKEN_HEADER]: ada.token, [WORLD_HEADER]: world } });
  expect((await (await mapOf('arena#1')).json()).players).not.toContainEqual(expect.objectContaining({ name: 'Bea' }));
  expect((await mapOf('nowhere')).status).toBe(404);
  await ada.ask('/whois Bea', 'is in arena#2');
  expect(await api(server, 'admin', undefined, ada.token)).toMatchObject({
    worlds: [{ id: 'lobby' }, { id: 'arena#1' }, { id: 'arena#2' }],
    players: [{ world: 'arena#1' }, { world: 'arena#2' }],
  });

  await expect(openSession(server.url, { world: 'arean' })).rejects.toThrow('These are: lobby, arena#1, arena#2');
  const spectator = await openSession(server.url, { world: 'arena#2', reconnect: true });
  onTestFinished(() => spectator.close());
  await eventually(() => namesSeenBy(spectator)).toEqual(['Bea', 'Chest', 'Sign of arena#2']);
  bea.bot.say('/shut');
  await eventually(() => [bea.bot.world.id, spectator.world.id]).toEqual(['lobby', 'lobby']);
  ada.bot.say('/kick Bea');
  expect(await bea.ended).toMatchObject({ code: 'kicked' });

  const load = ['bots', server.link, '--count', '2', '--seconds', '1', '--world', 'arena', ...game.flags];
  expect(await command(game.data, ...load)).toContain('2 bots have joined arena');
});

test('every world that cannot be opened is named at once', async () => {
  const game = await travellingGame(LOBBY, 'old: { type: dats, folder: gone }', 'odd: { type: flat, spawn: nowhere }');
  await expect(game.serve()).rejects.toThrow(/The world old cannot be opened.*gone.*\nThe world odd .*line 4.*nowhere/);
});
