import { nodeScripting } from '@portalspace/loader';
import type { EvaluatorOptions } from '@portalspace/plugin-host';
import type { PluginContext } from 'portalspace';
import { expect, test } from 'vitest';
import { writeFiles } from '../carts/support.ts';
import { plugin, startWorld } from '../plugins/support.ts';
import { scratchFolder } from '../support/fixture.ts';
import { FENNEL } from './support.ts';

async function open(options: Partial<EvaluatorOptions> = {}) {
  let ctx!: PluginContext;
  const world = await startWorld([plugin('host', (given) => (ctx = given))]);
  const engine = nodeScripting().engines.find(({ openEvaluator }) => openEvaluator)!;
  return { world, ctx, evaluator: await engine.openEvaluator!({ language: 'lua', ctx, ...options }) };
}

test('lines share their globals, wait, and complete', async () => {
  const { world, evaluator } = await open({ globals: { start: 40 } });
  expect(await evaluator.evaluate('n = start + 1')).toBe('');
  expect(await evaluator.evaluate('n + 1, { a = "b" }, nil')).toBe('42\t{ a = "b" }\tnil');
  await expect(evaluator.evaluate('for i = 1, 2 do')).rejects.toMatchObject({ name: 'IncompleteInput' });
  await expect(evaluator.evaluate('n.x.y')).rejects.toThrow('console:1:');
  const waited = evaluator.evaluate('ctx.time.wait(0.1) return ctx.time.tick');
  await world.tick(3);
  expect(await waited).toBe('3');
  expect(evaluator.complete('x = ctx.pla')).toEqual(['ctx.placements', 'ctx.players']);
  expect(evaluator.complete('ctx.time.w')).toEqual(['ctx.time.wait']);
  expect(evaluator.complete('sta')).toEqual(['start']);
});

test.skipIf(!FENNEL)("Fennel's lines share their locals and macros", async () => {
  const pluginsFolder = await scratchFolder();
  await writeFiles(pluginsFolder, { 'fennel.lua': FENNEL! });
  const { evaluator } = await open({ language: 'fennel', pluginsFolder });
  for (const line of [
    '(var n 1)',
    '(fn bump [] (set n (+ n 1)))',
    '(macro twice [form] `(do ,form ,form))',
    '(twice (bump))',
    '(local {: id} ctx.world)',
  ])
    await evaluator.evaluate(line);
  expect(await evaluator.evaluate('[n id]')).toBe('{ 3, "world" }');
  await expect(evaluator.evaluate('(print')).rejects.toMatchObject({ name: 'IncompleteInput' });
  await expect(evaluator.run('\n(error :no)', 'lamp.fnl')).rejects.toThrow('lamp.fnl:2: no');
});

test('a script from a string has its own rights, and its running away ends only what it has made', async () => {
  const stops: string[] = [];
  const { world, ctx, evaluator } = await open({
    rights: { limits: { fuel: 200_000, entities: 1 } },
    onStop: (why) => stops.push(why),
    permit(name) {
      if (name === 'ctx.time.setHour') throw new Error('Builders may not do that.');
    },
  });
  await expect(evaluator.run('ctx.time.setHour(1)', 'lamp')).rejects.toThrow('lamp:1: Builders may not');
  const spawn = 'ctx.entities.spawn({ model = "bundled:villager", at = "0,0" })';
  await evaluator.run(
    `${spawn} ctx.time.after(1, function()\nctx.storage.set("k", 1) for _ = 1, 1e6 do end end)`,
    'lamp',
  );
  await expect(evaluator.run(spawn, 'lamp')).rejects.toThrow('may have 1 entities');
  await world.tick(31);
  expect(stops).toEqual([expect.stringMatching(/fuel.*\(lamp:2\)/)]);
  expect([ctx.storage.get('k'), world.entities.count, world.logs.filter(({ level }) => level === 'error')]).toEqual([
    undefined,
    0,
    [],
  ]);
  expect(await evaluator.evaluate('ctx.world.id')).toBe('world');
});
