import type { Panel } from 'portalspace';
import { expect, test } from 'vitest';
import { FIXTURE } from '../support/fixture.ts';
import { errorsIn, model, plugin, ROOM, startProbe, startWorld } from './support.ts';

const shop = plugin('shop', (ctx) => {
  ctx.commands.add('give', {
    help: 'Hand something over',
    args: {
      to: 'player',
      item: { type: 'choice', of: ['apple', 'axe'] },
      count: { type: 'number', integer: true, min: 1, default: 1, help: 'How many' },
    },
    run: ({ player, args }) => player.tell(`${args.count} ${args.item} to ${args.to.name}`),
  });
  ctx.commands.add('go', {
    help: 'Travel',
    permission: 'build',
    args: { to: 'place' },
    run: ({ player, args }) => player.tell(`${args.to.x} ${args.to.y}`),
  });
  ctx.commands.add('sum', {
    help: 'Add up',
    args: { terms: { type: 'list', of: 'number' } },
    run: ({ player, args }) => player.tell(`${args.terms.reduce((a, b) => a + b)}`),
  });
  ctx.commands.add('oops', { help: 'Fail', run: () => Promise.reject(new Error('no stock')) });
});

test('commands read typed arguments, and answer a bad one with the usage', async () => {
  const world = await startWorld([shop]);
  const ada = await world.join('Ada', { role: 'builder' });
  for (const name of ['Bob Ross', 'Bobby']) await world.join(name);
  const usage = 'Usage: /give <to> <apple|axe> [count]';
  for (const [line, answer] of [
    ['/GIVE ada AXE', '1 axe to Ada'],
    ['/give “bob ross” apple 3', '3 apple to Bob Ross'],
    ['/give bobb apple', '1 apple to Bobby'],
    ['/give bob apple', `to: several players' names start with "bob". ${usage}`],
    ['/give Eve apple', `to: nobody here is called "Eve". ${usage}`],
    ['/give Ada', `item: it is missing. ${usage}`],
    ['/give Ada axe 2 more', `count: "2 more" is not a number. ${usage}`],
    ['/give Ada axe 0', `count: expected at least 1. ${usage}`],
    ['/give Ada axe 1.5', `count: expected a whole number. ${usage}`],
    ['/go 0x01020001 [10 20 0]', '202 404'],
    ['/go the moon', expect.stringContaining('"the moon" is not a place')],
    ['/sum 1 2 -0.5', '2.5'],
    ['/oops', "/oops failed. The server's log has the details."],
    ['/nope', 'There is no command /nope. Type /help for a list.'],
  ]) {
    ada.say(line);
    await world.tick();
    expect(ada.messages.splice(0), line).toEqual([answer]);
  }
  expect(errorsIn(world)).toEqual([expect.stringContaining('Plugin shop failed in /oops: no stock')]);
});

test('help and completion offer only what a player may run', async () => {
  const world = await startWorld([shop]);
  const [ada, bob] = [await world.join('Ada', { role: 'builder' }), await world.join('Bob Ross')];
  for (const line of ['/go 1,1', '/help give', '/help']) bob.say(line);
  expect(await bob.complete('/g')).toEqual(['/give ']);
  expect(bob.messages.slice(0, 3)).toEqual([
    'You may not use /go.',
    '/give <to> <apple|axe> [count]: Hand something over',
    'count: How many',
  ]);
  expect(
    bob.messages
      .slice(3)
      .map((line) => /^\/\w+/.exec(line)![0])
      .join(' '),
  ).toBe('/give /help /oops /outfit /plugins /sum');
  expect(await ada.complete('/g')).toEqual(['/give ', '/go ']);
  expect(await ada.complete('/give ')).toEqual(['/give Ada ', '/give "Bob Ross" ']);
  expect(await ada.complete('/give "bob ')).toEqual(['/give "Bob Ross" ']);
  expect(await ada.complete('/give Ada ax')).toEqual(['/give Ada axe ']);
});

test('a command belongs to one plugin', async () => {
  const rival = plugin('rival', (ctx) => ctx.commands.add('Give', { help: '', run() {} }));
  await expect(startWorld([shop, rival])).rejects.toThrow('The command /give already belongs to shop.');
});

test('an action key reaches those who may use it, with their aim', async () => {
  const { world, ctx } = await startProbe();
  const aims: unknown[] = [];
  const remove = ctx.actions.add('zap', {
    key: 'KeyQ',
    label: 'Zap',
    permission: 'build',
    run: ({ aim }) => aims.push(aim),
  });
  const [ada, bob] = [await world.join('Ada', { role: 'builder' }), await world.join('Bob')];
  expect([ada.actions, bob.actions]).toEqual([[{ id: 'zap', key: 'KeyQ', label: 'Zap' }], []]);
  ada.act('KeyQ', { x: 0, y: 0.5, z: 0 });
  await world.tick();
  ada.act('zap');
  remove();
  await world.tick();
  expect([aims, ada.actions]).toEqual([[{ x: 0, y: 1, z: 0 }], []]);
});

test('using needs reach and sight, and can be cancelled', async () => {
  const { world, ctx } = await startProbe({ dats: FIXTURE });
  const lever = ctx.entities.spawn({ model, at: ROOM, prompt: 'Pull', reach: 5 });
  const users: string[] = [];
  ctx.entities.onUse(lever, ({ name }) => users.push(name));
  ctx.events.on('use', (event) => (event.cancelled = event.player.name === 'Barred'));
  const spots = {
    Near: ROOM,
    Barred: ROOM,
    'Far, through the door': { x: 32532.0242, y: 34658.4312 },
    'Behind the wall': { x: 32533.3297, y: 34663.9081 },
  };
  for (const [name, at] of Object.entries(spots)) (await world.join(name, { at })).use(lever);
  await world.tick();
  expect(users).toEqual(['Near']);
});

test('HUD items reach their audience, late joiners and resumed players, until their scope ends', async () => {
  const { world, ctx, join } = await startProbe();
  const [ada, player] = await join('Ada');
  const round = ctx.scope();
  round.ui.show('everyone', 'clock', { type: 'text', text: '3' });
  round.ui.show(player, 'life', { type: 'bar', value: 5, max: 20 });
  ctx.ui.show([player], 'goal', { type: 'marker', at: '8,9', label: 'Flag' });
  ctx.ui.show('everyone', 'scores', { type: 'list', rows: ['Ada', { text: 'Bob', value: '2' }] });
  ctx.ui.hide(player, 'scores');
  const bob = await world.join('Bob');
  expect(bob.hud).toEqual({
    'probe/clock': expect.objectContaining({ type: 'text', text: '3' }),
    'probe/scores': expect.objectContaining({ rows: [{ text: 'Ada' }, { text: 'Bob', value: '2' }] }),
  });
  const before = ada.hud;
  expect(before).toMatchObject({ 'probe/life': { fraction: 0.25 }, 'probe/goal': { at: { x: 8, y: 9, z: 0 } } });
  round.ui.show('everyone', 'clock', { type: 'text', text: '3' });
  await world.tick();
  expect(ada.hud, 'the same again is not sent').toBe(before);
  ada.disconnect();
  const resumed = await world.join('Ada');
  expect(resumed.hud).toEqual(before);
  round.dispose();
  await world.tick();
  expect([resumed, bob].map(({ hud }) => Object.keys(hud))).toEqual([['probe/goal'], ['probe/scores']]);
});

test('a panel hears only of buttons that it offers, and of being closed', async () => {
  const { world, ctx, join } = await startProbe();
  const [ada, player] = await join('Ada');
  const heard: string[] = [];
  const panel: Panel = {
    type: 'panel',
    title: 'Pack',
    sections: [
      { cells: [{ id: 'a', label: 'Apple' }], buttons: [{ label: 'Drop' }, { label: 'Sell', disabled: true }] },
    ],
    onPress: (id) => heard.push(id),
    onClose: () => heard.push('closed'),
  };
  ctx.ui.show(player, 'pack', panel);
  await world.tick();
  for (const id of ['a', 'Sell', 'Steal', 'Drop', undefined, 'a']) ada.press('probe/pack', id);
  await world.tick();
  expect([heard, ada.hud]).toEqual([['a', 'Drop', 'closed'], {}]);
});

test('a dialog ends with a choice, or without one when it is closed, replaced or its player disconnects', async () => {
  const { world, ctx, join } = await startProbe();
  const [ada, player] = await join('Ada');
  async function ask(then: () => unknown) {
    const answer = ctx.ui.ask(player, { title: 'Guide', text: 'Where to?', choices: ['Inn', 'Well'] });
    await world.tick();
    expect(ada.dialog).toEqual({ title: 'Guide', text: 'Where to?', choices: ['Inn', 'Well'] });
    then();
    await world.tick();
    return answer;
  }
  expect([await ask(() => ada.answer('Well')), ada.dialog]).toEqual(['Well', undefined]);
  expect(await ask(() => ada.answer())).toBeUndefined();
  const scope = ctx.scope();
  expect(await ask(() => void scope.ui.ask(player, { text: 'Wait!', choices: ['Yes'] }))).toBeUndefined();
  expect(ada.dialog?.text).toBe('Wait!');
  scope.dispose();
  await world.tick();
  expect(ada.dialog).toBeUndefined();
  expect(await ask(() => ada.disconnect())).toBeUndefined();
});

test('effects reach those who are near enough', async () => {
  const { world, ctx, join } = await startProbe();
  const [[ada, player], [bob]] = [await join('Ada'), await join('Bob', { at: '100,0' })];
  ctx.ui.play('everyone', { type: 'sound', at: player, notes: 'A4 -:2', noteSeconds: 0.5 });
  ctx.ui.play('everyone', { type: 'particles', at: '250,0', color: '#0f0' });
  ctx.ui.play(player, { type: 'shake' });
  await world.tick();
  expect(ada.effects).toMatchObject([
    {
      type: 'sound',
      at: { entityId: ada.id },
      notes: [
        { hertz: 440, seconds: 0.5 },
        { hertz: 0, seconds: 1 },
      ],
    },
    { type: 'shake' },
  ]);
  expect(bob.effects).toMatchObject([{ type: 'particles', color: 0x00ff00 }]);
  expect(() => ctx.ui.play(player, { type: 'sound', file: 'missing.ogg' })).toThrow('There is no sound file');
});

test("a route answers under its plugin's name, and a failure stays inside it", async () => {
  const { world, ctx } = await startProbe();
  ctx.http.add('POST /echo', { run: async (request) => ({ got: await request.json() }) });
  ctx.http.add('GET /broken', { run: () => JSON.parse('{') });
  const echo = await world.fetch('/plugins/probe/echo', { method: 'POST', body: '[1]' });
  expect(await echo.json()).toEqual({ got: [1] });
  expect((await world.fetch('/plugins/probe/broken')).status).toBe(500);
  await world.unload({ name: 'probe' });
  expect((await world.fetch('/plugins/probe/broken')).status).toBe(404);
});
