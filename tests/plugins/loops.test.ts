import { setImmediate as nextTurn } from 'node:timers/promises';
import { defineEvent, type PluginContext } from 'portalspace';
import { expect, test } from 'vitest';
import { source, startFolder } from './folder-host.ts';
import { model, plugin } from './support.ts';

/** Ada is in the world. `settle` lets a few ticks pass, and whatever they have resumed run. */
async function startWithPlayer() {
  const host = await startFolder();
  let ctx!: PluginContext;
  await host.runtime.plugins.enable(plugin('probe', (given) => (ctx = given)));
  await host.seat('Ada');
  async function settle() {
    for (let i = 0; i < 4; i++) {
      host.runtime.tick();
      await nextTurn();
    }
  }
  await settle();
  return { ...host, ctx, settle };
}

test.each([
  ['has no body', 'for (;;);'],
  ['catches everything', 'while (true) try { do {} while (true); } catch {}'],
  ['grows its own list', 'const list = [0]; for (const _ of list) list.push(Math.hypot(...Array(999).fill(1)));'],
  ['awaits only what is over', 'while (true) await null;'],
  ['is in a callback', 'await Promise.resolve().then(() => { for (;;); });'],
  ['changes the world', 'while (true) void ada.teleport("500,500");'],
  ['is a recursion', 'const poll = async () => { await null; await poll(); }; await poll();'],
  ['is a chain of promises', 'const poll = () => Promise.resolve().then(poll); await poll();'],
  ['is a recursion with no await', 'const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2)); fib(99);'],
  ['logs', "while (true) ctx.log.info('again');"],
])('an endless loop after an await that %s disables its plugin, and leaves the world intact', async (_how, loop) => {
  const { save, settle, ctx, runtime, running, errors, said } = await startWithPlayer();
  const body = `ctx.entities.spawn({ model: '${model}', at: '1,1' }); ctx.onDispose(() => ctx.log.info('tidied'));
    ctx.commands.add('loop', { help: '', async run({ player: ada }) { await ctx.time.wait(0);
      ${loop}
    } });`;
  await save({ 'looper.ts': source('looper', body) });
  const [ada] = ctx.players.all();
  runtime.plugins.receive(ada.id, { type: 'command', text: '/loop' });
  await settle();
  expect(errors).toEqual([expect.stringMatching(/^Plugin looper is disabled: .*as an endless loop does/)]);
  expect([running(), ctx.entities.count, ada.position.x, said.at(-1)]).toEqual([['probe'], 1, 0, 'tidied']);
  expect(said.length).toBeLessThan(30);

  await save({ 'looper.ts': source('looper', '') });
  expect(running()).toEqual(['probe', 'looper']);
});

test.each([
  ['loops', 'for (;;);', /endless loop does \(shop.ts:6\)$/],
  ['matches a catastrophic pattern', "('a'.repeat(99) + '!').replace(/^(a+)+$/, '');", /\(a\+\)\+.*\(shop.ts:6\)$/],
])('a script that %s after an await is undone back to that await, and no further', async (_how, fault, error) => {
  const { save, settle, ctx, errors } = await startWithPlayer();
  const body = `ctx.log.info(ctx.storage.keys().join());
    const buy = (key) => { ctx.storage.set(key, 1); ctx.entities.spawn({ key, model: '${model}', at: '1,1' }); };
    if (ctx.storage.keys().length === 0) for (const key of ['hut', 'castle']) ctx.task(async () => { await ctx.time.wait(0); buy(key);
      if (key === 'castle') ${fault}
    });`;
  await save({ 'shop.ts': source('shop', body) });
  await settle();
  expect(errors).toEqual([expect.stringMatching(error)]);
  expect(await save({ 'shop.ts': source('shop', body, '// mended') })).toEqual(['hut']);
  expect(ctx.entities.find({ kind: 'spawned' }).map(({ key }) => key)).toEqual(['hut']);
});

test('marked functions, awaits and patterns mean what they did, also in a worker', async () => {
  const { save, settle, errors, said } = await startWithPlayer();
  const body = `ctx.task(async () => {
      const pair = async (a) => ({ a: await a, self: (function () { 'use strict'; return this; })() });
      class Cat extends Array { tail = () => /(,\\w+)+$/g; constructor() { super(); } }
      const twice = (n) => n * 2;
      const [doubled] = await once(new Worker(\`require('node:worker_threads').parentPort.postMessage((\${twice})(4))\`, { eval: true }), 'message');
      const late = await Promise.reject(7).then(undefined).catch((n) => n + 1).finally(() => {});
      ctx.log.info(JSON.stringify([await pair(1), 'a,b,c'.replace(new Cat().tail(), '[$1]'), 'x1y22'.split(RegExp('(?:[0-9])+')), doubled, late]));
    });`;
  const top = "import { once } from 'node:events'; import { Worker } from 'node:worker_threads';";
  await save({ 'fine.ts': source('fine', body, top) });
  await settle();
  await expect.poll(() => [...said, ...errors], { timeout: 60_000 }).toEqual(['[{"a":1},"a[,c]",["x","y",""],8,8]']);
});

test('a built-in plugin that runs away is restarted, ever more slowly, unless the loop was in a callback', async () => {
  const { runtime, save, settle, errors, running } = await startWithPlayer();
  let job: (() => void) | undefined;
  const rules = plugin('rules', (ctx) => {
    ctx.events.on(defineEvent<() => void>('job'), (given) => (job = given));
    ctx.events.on('tick', () => {
      const taken = job;
      job = undefined;
      taken?.();
    });
  });
  const flood = plugin('rules', (ctx) =>
    ctx.events.on('tick', () => Array.from({ length: 3e5 }, () => ctx.players.tell(''))),
  );
  await runtime.plugins.offer(new Map([['built-in', { plugin: rules, replaceable: true }]]));
  await save({ 'mod.ts': source('mod', "ctx.events.emit({ kind: 'event', name: 'job' }, () => { for (;;); });") });
  await settle();
  expect([errors.splice(0), running()]).toEqual([
    [expect.stringMatching(/^Plugin mod is disabled/)],
    ['probe', 'rules'],
  ]);

  await runtime.plugins.offer(new Map([['built-in', { plugin: flood, replaceable: true }]]));
  const status = () => runtime.plugins.status.find(({ name }) => name === 'rules');
  await settle();
  expect(status()).toMatchObject({ running: false, restarts: 2, awaitsRestart: true });
  for (let i = 0; i < 16; i++) await settle();
  expect(errors).toEqual(Array(3).fill(expect.stringMatching(/^Plugin rules will be restarted: .* in tick/)));
});

test('a setup that loops after an await is stopped at its line, and the previous version runs on', async () => {
  const { save, errors, running } = await startFolder();
  await save({ 'slow.ts': source('slow', '') });
  await save({
    'slow.ts': "export default { name: 'slow', apiVersion: 1, async setup() {\nawait null;\nfor (;;);\n} };",
  });
  expect(errors).toEqual([expect.stringMatching(/failed in setup: .*endless loop does \(slow.ts:3\)\nIts previous/)]);
  expect(running()).toEqual(['slow']);
});

test('a script that swallows the end of its context is stopped, and the next version runs', async () => {
  const { save, settle, errors, running } = await startWithPlayer();
  const body = 'ctx.task(async () => { while (true) try { await ctx.time.wait(9); } catch {} });';
  await save({ 'stubborn.ts': source('stubborn', body) });
  await save({ 'stubborn.ts': source('stubborn', '') });
  await settle();
  expect(errors).toEqual([expect.stringMatching(/^Plugin stubborn ran on after it was unloaded.*\(stubborn.ts:3\)$/)]);
  expect(running()).toEqual(['probe', 'stubborn']);
});

test('watched loops mean what they did, and errors in and after them keep their lines', async () => {
  const { save, settle, errors, said } = await startWithPlayer();
  const body = `ctx.task(async () => { await ctx.time.wait(0);
      const seen: unknown[] = ['for (;;) {}', /while (1)/.source];
      rows: for (const row of [1, 2]) for (const key in { a: 0, b: 0 }) if (key === 'b') continue rows; else seen.push(row + key);
      if (seen.length > 9) while (true) seen.pop(); else do seen.push('once'); while (false);
      for await (const value of (async function* () { yield 'late'; })()) seen.push(value);
      ctx.log.info(seen.join());
    });
    ctx.task(async () => { await ctx.time.wait(0);
      for (const a of [undefined]) a.b
        ((a as any).someOtherProperty.that.is.quite.long);
    });
    ctx.task(async () => { await ctx.time.wait(0);
      await readFile(import.meta.dirname + '/absent');
    });`;
  await save({ 'fine.ts': source('fine', body, "import { readFile } from 'node:fs/promises';") });
  await settle();
  await expect.poll(() => errors.length, { timeout: 60_000 }).toBe(2);
  expect(said).toEqual(['for (;;) {},while (1),1a,2a,once,late']);
  expect(errors).toEqual([expect.stringMatching(/'b'\) \(fine.ts:11\)$/), expect.stringMatching(/\(fine.ts:15\)$/)]);
});
