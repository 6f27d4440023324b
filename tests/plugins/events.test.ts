import { builtInPlugins } from '@portalspace/rules';
import { type Cancellable, defineEvent } from 'portalspace';
import { createTestWorld } from 'portalspace/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FIXTURE } from '../support/fixture.ts';
import { CELLAR, DUNGEON, errorsIn, GREEN, model, plugin, ROOM, startProbe, startWorld } from './support.ts';

test('a handler that throws, in the replay or live, is logged by name and line, and the rest carry on', async () => {
  const seen: string[] = [];
  const world = await startWorld([
    plugin('first', (ctx) => ctx.entities.spawn({ model, name: 'old', at: '1,1' })),
    plugin('clumsy', (ctx) => {
      ctx.events.on('entitySpawned', ({ name }) => {
        throw new Error(`dropped ${name}`);
      });
      ctx.events.on('playerJoined', () => Promise.reject(new Error('rejected')));
    }),
    plugin('steady', (ctx) => ctx.events.on('entitySpawned', ({ name }) => seen.push(name))),
  ]);
  await world.join('Ada');
  await world.reload(plugin('late', (ctx) => ctx.events.on('entitySpawned', () => JSON.parse('{'))));
  expect(seen).toEqual(['old', 'Ada']);
  expect(errorsIn(world)).toEqual([
    expect.stringMatching(/^Plugin clumsy failed in entitySpawned: dropped old \(events.test.ts:14\)$/),
    expect.stringContaining('Plugin clumsy failed in entitySpawned: dropped Ada'),
    expect.stringContaining('Plugin clumsy failed in playerJoined: rejected'),
    expect.stringContaining('Plugin late failed in entitySpawned'),
    expect.stringContaining('Plugin late failed in entitySpawned'),
  ]);
});

test('a handler that fails on every tick is logged a few times, and then counted', async () => {
  const world = await startWorld([plugin('noisy', (ctx) => ctx.events.on('tick', () => JSON.parse('{')))]);
  await world.tick(40);
  await world.restart();
  expect(errorsIn(world)).toHaveLength(6);
  expect(errorsIn(world)[5]).toBe('Plugin noisy failed in tick 35 more times');
});

test('the smoke plugin logs how many entities it saw when it is disabled', async () => {
  const smoke = builtInPlugins.find(({ name }) => name === 'smoke')!;
  const world = await createTestWorld({ plugins: [smoke], dats: FIXTURE });
  await world.join('Ada');
  await world.close();
  expect(world.logs.at(-1)).toEqual({ level: 'info', plugin: 'smoke', message: 'smoke saw 41 entities' });
});

test('a subscriber that is added during an event sees that entity once', async () => {
  const { world, ctx } = await startProbe();
  const seen: string[] = [];
  const stop = ctx.events.on('entitySpawned', () => {
    stop();
    ctx.events.on('entitySpawned', ({ name }) => seen.push(`+${name}`));
    ctx.events.on('entityRemoved', ({ name, exists }) => seen.push(`-${name} ${exists}`));
  });
  const [a] = ['a', 'b'].map((name) => ctx.entities.spawn({ model, name, at: '0,0' }));
  await world.tick();
  a.remove();
  await world.tick();
  expect(seen).toEqual(['+a', '+b', '-a false']);
});

test('handlers run by priority and then by load order, also after a reload, until one cancels', async () => {
  const knock = defineEvent<{ heard: string[] } & Cancellable>('test.knock');
  const listener = (name: string, priority = 0) =>
    plugin(name, (ctx) =>
      ctx.events.on(knock, (event) => (event.cancelled = event.heard.push(name) === 3), { priority }),
    );
  const { world, ctx } = await startProbe({ plugins: [listener('a'), listener('b'), listener('c', 5), listener('d')] });
  await world.reload(listener('a'));
  expect(ctx.events.emit(knock, { heard: [], cancelled: false })).toEqual({ heard: ['c', 'a', 'b'], cancelled: true });
  expect(() => ctx.events.on('playerJoind' as 'tick', () => {})).toThrow(/no event "playerJoind".*playerJoined/);
});

test('chat can be changed or cancelled', async () => {
  const { world, ctx } = await startProbe();
  ctx.events.on('chat', (line) => {
    line.cancelled = line.text.includes('spam');
    line.text = line.text.replace('darn', '****');
  });
  const [ada, bob] = [await world.join('Ada'), await world.join('Bob')];
  for (const text of ['darn it', 'buy spam', 'hello']) ada.say(text);
  await world.tick();
  expect(bob.messages).toEqual(['**** it', 'hello']);
});

test('a player joins, resumes and leaves, and their scope ends with them', async () => {
  const { world, ctx } = await startProbe();
  const heard: string[] = [];
  for (const name of ['playerJoined', 'playerResumed', 'playerLeft'] as const)
    ctx.events.on(name, (player) => heard.push(`${name} ${player.exists} ${player.can('build')}`));
  (await world.join('Ada', { role: 'builder', at: { x: 7, y: 0 } })).disconnect();
  ctx.players.each((player, scope) => scope.onDispose(() => heard.push(`ended at ${player.position.x}`)));
  await world.tick(30);
  expect(ctx.players.find('ada')!.connected).toBe(false);
  (await world.join('Ada')).leave();
  await world.tick();
  expect(heard).toEqual(['playerJoined true true', 'playerResumed true true', 'playerLeft true true', 'ended at 7']);
  expect(ctx.players.all()).toEqual([]);
});

test('admission is awaited, and can refuse a player or choose where they start', async () => {
  const { world, ctx } = await startProbe();
  ctx.events.on('playerAdmitted', () => Promise.reject(new Error('the list is down')));
  ctx.events.on('playerAdmitted', async (admission) => {
    await new Promise(setImmediate);
    if (admission.name === 'Eve') admission.refuse('Members only.');
    if (!admission.returning) admission.at = '40,50';
  });
  await expect(world.join('Eve')).rejects.toThrow('Members only.');
  expect((await world.join('Ada')).position).toMatchObject({ x: 40, y: 50 });
  expect(errorsIn(world)[0]).toContain('Plugin probe failed in playerAdmitted: the list is down');
});

test('an admission handler that hangs keeps nobody out', async () => {
  const { world, ctx } = await startProbe();
  ctx.events.on('playerAdmitted', () => new Promise(() => {}));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const joining = world.join('Ada');
  await vi.advanceTimersByTimeAsync(5000);
  expect((await joining).name).toBe('Ada');
  expect(errorsIn(world)).toEqual([expect.stringContaining('so Ada was let in')]);
});

test('a teleport waits for its destination, and can be redirected or cancelled', async () => {
  const { world, ctx, join } = await startProbe({ dats: FIXTURE });
  const [ada, player] = await join('Ada');
  async function teleport(to: Parameters<typeof player.teleport>[0]) {
    const outcome = player.teleport(to);
    await world.tick();
    return [await outcome, ada.position.cell];
  }
  expect(await teleport(DUNGEON)).toEqual(['arrived', DUNGEON.cell]);
  expect(await teleport('1000,1000')).toEqual(['unreachable', DUNGEON.cell]);
  const stop = ctx.events.on('teleport', (event) => (event.cancelled = true));
  expect(await teleport(GREEN)).toEqual(['interrupted', DUNGEON.cell]);
  stop();
  ctx.events.on('teleport', (event) => (event.to = CELLAR));
  expect(await teleport(GREEN)).toEqual(['arrived', CELLAR.cell]);
});

test('no speed skips a trigger, and a teleport across one does not touch it', async () => {
  const { world, ctx, join } = await startProbe();
  const heard: string[] = [];
  const [ada, player] = await join('Ada');
  for (const x of [20, 20.4, 20.8])
    ctx.triggers.add({ at: { x, y: 0 }, radius: 0.05, onEnter: () => heard.push(`in ${x}`) });
  ctx.events.on('triggerLeft', () => heard.push('out'));
  ctx.players.set(player, { speed: 10 });
  ada.setInput({ forward: 1, run: true, heading: 90 });
  await world.until(() => ada.position.x > 30);
  ada.setInput({});
  await world.tick(30);
  void player.teleport('0,0');
  await world.tick(3);
  expect(heard).toEqual(['in 20', 'out', 'in 20.4', 'out', 'in 20.8', 'out']);
});

test('a trigger upstairs ignores the cellar, and knows who is inside', async () => {
  const { world, ctx, join } = await startProbe({ dats: FIXTURE });
  const upstairs = ctx.triggers.add({ at: ROOM, radius: 15 });
  const left: string[] = [];
  const cellar = ctx.triggers.add({ at: CELLAR, radius: 2, height: 10, onLeave: ({ name }) => left.push(name) });
  const [bob] = await join('Bob', { at: CELLAR });
  await join('Ada', { at: ROOM });
  await join('Cy', { at: { x: CELLAR.x, y: CELLAR.y + 1, z: 56 } });
  await world.tick(2);
  expect(cellar.players.map(({ name }) => name)).toEqual(['Bob']);
  expect(upstairs.players.map(({ name }) => name)).toEqual(['Ada']);
  bob.leave();
  await world.tick();
  expect(left).toEqual(['Bob']);
});

test('timers count ticks, and end with their scope', async () => {
  const { world, ctx } = await startProbe();
  const fired: string[] = [];
  const note = (what: string) => () => fired.push(`${what} ${ctx.time.tick}`);
  const round = ctx.scope();
  round.time.every(1, note('every'));
  round.task(() => round.time.wait(60).then(note('never')));
  ctx.time.after(0.5, note('after'));
  ctx.time.after(0.5, note('cancelled'))();
  ctx.task(async () => {
    await ctx.time.wait(2.5);
    await ctx.inTick(note('back'));
    round.dispose();
  });
  await world.tick(200);
  expect(fired).toEqual(['after 15', 'every 30', 'every 60', 'back 76']);
  expect([round.signal.aborted, ctx.signal.aborted, errorsIn(world)]).toEqual([true, false, []]);
  expect(() => round.time.after(1, () => {})).toThrow('This scope has ended');
});

test('a script does not resume in a scope that ended in the very tick that it waited for', async () => {
  const { world, ctx } = await startProbe();
  const round = ctx.scope();
  const steps: string[] = [];
  round.task(async () => {
    await round.time.wait(1);
    steps.push('resumed');
  });
  ctx.time.after(1, () => (round.dispose(), steps.push('ended')));
  await world.tick(40);
  expect([steps, errorsIn(world)]).toEqual([['ended'], []]);
});

test('the same seed and inputs give the same numbers and the same world', async () => {
  async function play(seed: number) {
    const { world, ctx } = await startProbe({ seed });
    ctx.time.every(0.1, () =>
      ctx.entities.spawn({ model, at: { x: ctx.random.integer(0, 99), y: ctx.random.next() } }),
    );
    await world.tick(30);
    return [world.hash(), ctx.random.next()];
  }
  const first = await play(7);
  expect(await play(7)).toEqual(first);
  expect((await play(8))[1]).not.toBe(first[1]);
});
