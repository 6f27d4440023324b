import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { defineEvent, definePlugin } from '@portalspace/sdk';
import { createTestWorld } from '@portalspace/testing';
import { openGame, WORLDS } from './support.ts';

const plugin = (name, setup) => definePlugin({ name, apiVersion: 1, setup });
const idsOf = (game) => game.worlds.list().map(({ id }) => id);

test('instances have their own entities, chat and values, and close a while after they empty', async () => {
  const ended: string[] = [];
  const match = plugin('match', (ctx) => ctx.onDispose(() => ended.push(ctx.world.id)));
  const game = await openGame({ plugins: [match] });
  const opened = await Promise.all([1, 2, 3].map(() => game.worlds.open('arena')));
  expect(opened).toEqual([{ id: 'arena#1' }, { id: 'arena#2' }, { id: 'arena#3' }]);
  const [one, two] = opened.map(({ id }) => game.copies.get(id));
  const [ada, bob] = [await game.join('Ada'), await game.join('Bob')];
  await game.travel(ada, 'hills');
  await game.travel(ada, 'arena#1');
  await game.travel(bob, 'arena#2');
  one.entities.spawn({ model: 'bundled:chest', at: one.world.spawn });
  one.storage.set('score', 1);
  one.storage.forPlayer(ada).set('wins', 1);
  ada.say('Hello');
  await game.tick(7);
  expect([ada.entities.size, bob.entities.size, bob.messages, two.storage.keys()]).toEqual([2, 1, [], []]);
  expect(one.world.template).toBe('arena');

  ada.leave();
  await game.tick(30 * 15);
  const back = await game.join('Ada');
  expect(back.world).toBe('arena#1');
  back.leave();
  await game.tick(30 * 21);
  expect([idsOf(game), ended]).toEqual([['lobby', 'hills', 'arena#2', 'arena#3'], ['arena#1']]);
  expect((await game.join('Ada')).world).toBe('hills');
  expect(game.copies.get('hills').storage.forPlayer(ada).get('wins')).toBe(1);
  await game.tick(30 * 25);
  expect(idsOf(game)).toEqual(['lobby', 'hills', 'arena#2']);

  const closed = game.copies.get('lobby').worlds.close('arena#2');
  await game.tick(3);
  expect([await closed, bob.world, idsOf(game)]).toEqual([true, 'lobby', ['lobby', 'hills']]);
  await expect(game.copies.get('lobby').worlds.close('hills')).rejects.toThrow('no instance');
  expect(game.complaints()).toEqual([]);
});

test('there may be 500 instances, each with 2,000 spawned entities', async () => {
  const game = await openGame();
  for (let count = 0; count < 500; count++) await game.worlds.open('arena');
  await expect(game.worlds.open('arena')).rejects.toThrow('500 instances are open');
  await game.copies.get('lobby').worlds.close('arena#1');
  const { entities } = game.copies.get((await game.worlds.open('arena')).id);
  const spawn = () => entities.spawn({ model: 'bundled:chest', at: { x: 0, y: 0, z: 0 } });
  for (let count = 0; count < 2000; count++) spawn();
  expect(spawn).toThrow('An instance may have 2000 spawned entities');
});

test('an empty world runs no ticks, and still hears its copies and answers its routes', async () => {
  const Scored = defineEvent<{ by: number }>('scored');
  const heard: unknown[] = [];
  const board = plugin('board', (ctx) => {
    ctx.worlds.on(Scored, (event, from) => heard.push([ctx.world.id, from, event]));
    ctx.commands.add('score', { help: 'Score', run: () => ctx.worlds.send(Scored, { by: 2 }) });
    ctx.http.add('GET /tick', { run: () => ctx.inTick(() => ctx.time.tick) });
  });
  const game = await openGame({ plugins: [board] });
  game.copies.get('lobby').worlds.on(Scored, () => heard.push('another plugin'));
  const ada = await game.join('Ada');
  await game.travel(ada, (await game.worlds.open('arena')).id);
  await game.tick(2);
  const ticks = () => ['lobby', 'hills'].map((id) => game.copies.get(id).time.tick);
  const before = ticks();
  ada.say('/score');
  await game.tick(60);
  expect([ticks(), before[1]]).toEqual([before, 0]);
  expect(heard).toEqual([
    ['lobby', 'arena#1', { by: 2 }],
    ['hills', 'arena#1', { by: 2 }],
  ]);
  const answer = game.fetch('/plugins/board/tick');
  await game.tick(2);
  expect(await (await answer).json()).toBe(before[0] + 1);
  expect(() => game.copies.get('lobby').worlds.send(Scored, new Map())).toThrow('JSON cannot hold a Map');
});

test('copies that keep answering one another are cut off, and the game goes on', async () => {
  const Echo = defineEvent('echo');
  const echo = plugin('echo', (ctx) => {
    ctx.worlds.on(Echo, () => [1, 2, 3].forEach(() => ctx.worlds.send(Echo, null)));
    ctx.worlds.send(Echo, null);
  });
  const game = await openGame({ plugins: [echo] });
  await game.until(() => game.complaints().length > 0, { seconds: 1 });
  expect(game.complaints()[0]).toContain('Plugin echo sent over 20000 events');
});

test('the values of the whole game are atomic, ranked and saved', async () => {
  const game = await openGame();
  await game.worlds.open('arena');
  const stores = [...game.copies.values()].map(({ worlds }) => worlds.storage);
  await Promise.all(stores.flatMap((store, at) => [store.increment('wins/Ada'), store.increment(`wins/P${at}`, at)]));
  await Promise.all(stores.map((store, at) => store.update('log', (log = []) => [...log, at])));
  await expect(stores[0].increment('log')).rejects.toThrow('other than a number');
  await expect(stores[0].update('log', async () => 1)).rejects.toThrow('cannot await');
  await game.restart();
  const { worlds, storage } = game.copies.get('hills');
  expect(await worlds.storage.top('wins/', 2)).toEqual([
    { key: 'Ada', value: 3 },
    { key: 'P2', value: 2 },
  ]);
  expect(await worlds.storage.top('wins/', 1, { lowest: true })).toEqual([{ key: 'P0', value: 0 }]);
  expect([await worlds.storage.get('log'), storage.keys()]).toEqual([[0, 1, 2], []]);
});

test('a new instance gets the version that works, and only the plugins that its entry lists', async () => {
  const started: string[] = [];
  const version = (number) =>
    plugin('match', (ctx) => {
      if (number === 2) throw new Error('Broken');
      started.push(`${ctx.world.id} ${number}`);
    });
  const worlds = { lobby: { ...WORLDS.lobby, plugins: [] }, arena: { ...WORLDS.arena, plugins: ['match'] } };
  const game = await openGame({ worlds, plugins: [version(1)] });
  await game.worlds.open('arena');
  await expect(game.reload(version(2))).rejects.toThrow('Broken');
  await game.worlds.open('arena');
  await game.reload(version(3));
  expect([started, game.copies.size]).toEqual([['arena#1 1', 'arena#2 1', 'arena#1 3', 'arena#2 3'], 0]);
});

test('instances share a navmesh, and each walker goes around its own walls', async () => {
  const game = await openGame();
  const walkers = [];
  for (const name of ['Ada', 'Bob', 'Cy']) {
    const { id } = await game.worlds.open('arena');
    await game.travel(await game.join(name), id);
    const { entities } = game.copies.get(id);
    if (name === 'Bob') entities.spawn({ model: 'bundled:chest', at: { x: 10, y: 60 }, solid: true, scale: 4 });
    walkers.push(entities.spawn({ model: 'bundled:villager', at: { x: 10, y: 52 } }));
  }
  await game.tick();
  const outcomes = [];
  const widest = [0, 0, 0];
  for (const walker of walkers) void walker.walkTo({ x: 10, y: 68 }, { run: true }).then((how) => outcomes.push(how));
  await game.until(() => {
    walkers.forEach(({ position }, at) => (widest[at] = Math.max(widest[at], Math.abs(position.x - 10))));
    return outcomes.length === 3;
  });
  expect(outcomes).toEqual(['arrived', 'arrived', 'arrived']);
  expect(widest.map((meters) => meters > 1)).toEqual([false, true, false]);
});

test("a game's folder is tested as a server runs it, and a match outlasts a reload", async () => {
  const folder = await mkdtemp(join(tmpdir(), 'portalspace-game-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, 'plugins'));
  await writeFile(
    join(folder, 'portalspace.yaml'),
    'title: Duel\nbare: no\nspawn: 3,4\nWorlds:\n  Lobby: { type: Flat }\n  2: { type: flat }\n  arena: { type: flat, instanced: yes, plugins: duel }\nplugin_settings:\n  duel: { step: 2 }\n',
  );
  await writeFile(
    join(folder, 'plugins/duel.ts'),
    `import { definePlugin } from 'portalspace';
    import { Inventory } from 'portalspace/plugins';
    let own = 0;
    export default definePlugin({ name: 'duel', apiVersion: 1, dependencies: ['inventory'], settings: { step: 'number' }, setup(ctx) {
      ctx.services.get(Inventory);
      const match = ctx.keep('match', { score: 0 });
      ctx.commands.add('go', { help: 'Go', run: async ({ player }) => player.travel((await ctx.worlds.open('arena')).id) });
      ctx.commands.add('hit', { help: 'Hit', run: ({ player }) => player.tell((match.score += ctx.settings.step) + ' ' + ++own) });
    } });`,
  );
  const game = await createTestWorld({ game: folder });
  onTestFinished(() => game.close());
  const players = [await game.join('Ada'), await game.join('Bob')];
  expect(players[0]).toMatchObject({ world: 'lobby', position: { x: 3, y: 4 } });
  const say = async (line) => (players.forEach((player) => player.say(line)), game.tick(2));
  await say('/go');
  await say('/hit');
  await game.reload('duel');
  await say('/hit');
  expect(players).toMatchObject([
    { world: 'arena#1', messages: ['2 1', '4 1'] },
    { world: 'arena#2', messages: ['2 1', '4 1'] },
  ]);
});
