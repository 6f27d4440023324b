import { definePlugin, defineService, type PluginContext } from 'portalspace';
import { createTestWorld } from 'portalspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { errorsIn, model, plugin, spin, startProbe, startWorld } from './support.ts';

function furnish(ctx: PluginContext, version: string) {
  ctx.entities.spawn({ model, name: version, at: '1,1' });
  ctx.ui.show('everyone', version, { type: 'text', text: version });
  ctx.commands.add('version', {
    help: '',
    run: ({ player }) => player.tell(`${version} ${ctx.storage.get<string>('by')}`),
  });
  ctx.actions.add('wave', { key: 'KeyG', label: version, run() {} });
  ctx.players.each((player, scope) => scope.players.set(player, { plate: { text: version } }));
  ctx.storage.set('by', version);
}

async function startFurnished() {
  const world = await startWorld([plugin('town', (ctx) => furnish(ctx, 'one'))]);
  const ada = await world.join('Ada');
  async function look() {
    ada.say('/version');
    await world.tick(7);
    return [
      ...Array.from(ada.entities.values(), ({ name, plate }) => plate?.text ?? name),
      ...Object.keys(ada.hud),
      ...ada.actions.map(({ label }) => label),
      ...ada.messages.splice(0),
    ].toSorted();
  }
  return { world, look };
}

test('a reload replaces all that a plugin made, and unloading removes it unasked', async () => {
  const { world, look } = await startFurnished();
  await world.reload(plugin('town', (ctx) => furnish(ctx, 'two')));
  expect(await look()).toEqual(['town/two', 'two', 'two', 'two', 'two two']);
  await world.unload({ name: 'town' });
  expect(await look()).toEqual(['Ada', 'There is no command /version. Type /help for a list.']);
});

test.each([
  ['throws', () => JSON.parse('{')],
  ['rejects', () => new Promise(setImmediate).then(() => Promise.reject(new Error('late')))],
  ['never returns', spin],
])('a setup that %s changes nothing, and the previous version runs on', async (_how, fail) => {
  const { world, look } = await startFurnished();
  const before = await look();
  const admin = await world.join('Root', { role: 'admin', at: '900,0' });
  const broken = plugin('town', (ctx) => {
    furnish(ctx, 'two');
    ctx.players.tell('from a failed setup');
    return fail();
  });
  await expect(world.reload(broken)).rejects.toThrow(
    /^Plugin town failed in setup: .*\nIts previous version is still running/,
  );
  expect(await look()).toEqual(before);
  expect(admin.messages).toEqual(errorsIn(world));
  expect(admin.messages).toHaveLength(1);
});

test.each(['tick', 'command'])(
  'an endless loop in a %s disables that plugin and leaves the world intact',
  async (where) => {
    const looper = plugin('looper', (ctx) => {
      ctx.entities.spawn({ model, at: '1,1' });
      ctx.onDispose(() => ctx.log.info('tidied'));
      function runAway() {
        for (const player of ctx.players.all()) void player.teleport('500,500');
        spin();
      }
      if (where === 'tick') ctx.events.on('tick', (tick) => tick === 1 && runAway());
      ctx.commands.add('loop', { help: '', run: runAway });
    });
    const { world, ctx } = await startProbe({ plugins: [looper] });
    let ticks = 0;
    ctx.events.on('tick', () => ticks++);
    const ada = await world.join('Ada');
    if (where === 'command') ada.say('/loop');
    await world.tick(2);
    ada.say('/plugins');
    await world.tick();
    expect([ticks, ada.position.x, ctx.entities.count]).toEqual([3, 0, 1]);
    expect(errorsIn(world)).toEqual([expect.stringMatching(/^Plugin looper is disabled: .*endless loop/)]);
    expect(world.logs).toContainEqual({ level: 'info', plugin: 'looper', message: 'tidied' });
    expect(ada.messages).toContain('looper: disabled');
    expect(ada.messages).toContainEqual(expect.stringMatching(/^probe: \d+\.\d{3} ms a tick, 0 entities$/));
  },
);

test('handlers that answer one another for ever do not hold up a tick', async () => {
  const { world, ctx } = await startProbe();
  let spawned = 0;
  ctx.events.on('entitySpawned', (entity) => entity.kind === 'spawned' && entity.remove());
  ctx.events.on('entityRemoved', () => ctx.entities.spawn({ model, at: { x: spawned++, y: 0 } }));
  ctx.entities.spawn({ model, at: '0,0' });
  await world.tick(3);
  expect([ctx.time.tick, spawned > 3, errorsIn(world)]).toEqual([3, true, []]);
});

test('work that awaits is aborted by a reload, quietly', async () => {
  const steps: string[] = [];
  const waiter = plugin('waiter', (ctx) =>
    ctx.task(async (signal) => {
      await new Promise((resolve) => signal.addEventListener('abort', resolve));
      steps.push('aborted');
      await ctx.inTick(() => steps.push('touched the world'));
    }),
  );
  const world = await startWorld([waiter]);
  await world.reload(waiter);
  await world.tick(2);
  expect([steps, errorsIn(world)]).toEqual([['aborted'], []]);
});

test('dependencies start first, and their dependents follow them through reloads and removal', async () => {
  const rates = defineService<{ rate: number }>('bank.rates');
  const seen: string[] = [];
  const bank = (rate: number) => plugin('bank', (ctx) => ctx.services.provide(rates, { rate }));
  const world = await startWorld([
    plugin('shop', (ctx) => seen.push(`shop ${ctx.services.get(rates).rate}`), { dependencies: ['bank'] }),
    plugin('news', (ctx) => seen.push(`news ${ctx.services.find(rates)?.rate}`), { optionalDependencies: ['bank'] }),
    bank(1),
  ]);
  await world.reload(bank(2));
  await expect(world.reload(plugin('thief', (ctx) => ctx.services.get(rates)))).rejects.toThrow(
    'belongs to bank. Name that plugin',
  );
  await world.unload({ name: 'thief' });
  await world.unload({ name: 'bank' });
  expect(errorsIn(world).at(-1)).toBe('Plugin shop cannot start: it needs the plugin bank, which is not running.');
  await world.reload(bank(3));
  expect(seen).toEqual(['shop 1', 'news 1', 'shop 2', 'news 2', 'news undefined', 'shop 3', 'news 3']);
});

test.each([
  [
    [plugin('new', () => {}, { apiVersion: 2 as 1 })],
    'Plugin new did not load: its apiVersion is 2, and this server offers 1.',
  ],
  [
    [plugin('a', () => {}, { dependencies: ['b'] }), plugin('b', () => {}, { dependencies: ['a'] })],
    'a needs b needs a',
  ],
  [[plugin('a/b', () => {})], 'with no slash'],
])('a plugin that cannot run says why (%#)', async (plugins, why) => {
  await expect(startWorld(plugins)).rejects.toThrow(why);
});

test('settings are checked and given defaults, and secrets stay out of the log', async () => {
  const bridge = definePlugin({
    name: 'bridge',
    apiVersion: 1,
    settings: { token: { type: 'text', secret: true }, retries: { type: 'number', max: 5, default: 3 } },
    setup(ctx) {
      ctx.log.info(ctx.settings);
      ctx.task(() => Promise.reject(new Error(`GET /?key=${encodeURIComponent(ctx.settings.token)} failed`)));
    },
  });
  const start = (given: object | false) => startWorld([bridge], { settings: { bridge: given } });
  await expect(start({})).rejects.toThrow('settings.token: it is missing');
  await expect(start({ token: 't', retries: 9 })).rejects.toThrow('settings.retries');
  await expect(start({ token: 't', retry: 1 })).rejects.toThrow('there is no "retry"');
  expect((await start(false)).logs.filter((line) => line.plugin === 'bridge')).toEqual([]);
  const logged = JSON.stringify((await start({ token: 'hunter 2' })).logs);
  expect(logged).toContain("{ token: '[secret]', retries: 3 }");
  expect(logged).toContain('key=[secret] failed');
  expect(logged).not.toContain('hunter');
});

test('the bundled world restarts with its storage, its players and its clock', async () => {
  const counter = plugin('counter', (ctx) =>
    ctx.commands.add('visits', {
      help: '',
      async run({ player }) {
        const own = ctx.storage.forPlayer(player);
        own.set('visits', (own.get<number>('visits') ?? 0) + 1);
        await own.flush();
        player.tell(`visit ${own.get<number>('visits')} at ${Math.floor(ctx.time.seconds)} s`);
      },
    }),
  );
  const world = await createTestWorld({ plugins: [counter] });
  onTestFinished(() => world.close());
  const ada = await world.join('Ada', { at: [...world.places.keys()].find((name) => /cellar/i.test(name))! });
  ada.say('/visits');
  await world.tick(60);
  const { cell } = ada.position;
  await world.restart();
  const again = await world.join('Ada');
  again.say('/visits');
  await world.tick();
  expect([ada.messages, again.messages]).toEqual([['visit 1 at 0 s'], ['visit 2 at 2 s']]);
  expect([again.id, again.position.cell, (cell & 0xffff) >= 0x100]).toEqual([ada.id, cell, true]);
});
