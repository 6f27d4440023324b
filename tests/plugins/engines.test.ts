import { nodeScripting } from '@portalspace/loader';
import type { ScriptEngine } from '@portalspace/plugin-host';
import { expect, test } from 'vitest';
import { terrainOf } from '../navigation/support.ts';
import { createRuntime } from './folder-host.ts';
import { plugin } from './support.ts';

/** A language of two statements, a line each, which run on every tick: `say WORDS` and `spin`. */
const toy: ScriptEngine = {
  language: 'toy',
  budget: { handlerMs: 200, setupMs: 2000 },
  load: ({ path, code }) => ({
    plugin: plugin(path, (ctx) =>
      ctx.events.on('tick', () => {
        for (const [verb, ...words] of code.split('\n').map((line) => line.split(' '))) {
          if (verb === 'spin') for (;;);
          ctx.log.info(...words);
        }
      }),
    ),
  }),
  format: (parts) => parts.join('-'),
};

const script = (language: string, path: string, code: string) =>
  [path, { language, path, code, folder: '', files: [] }] as const;

test('a second engine runs beside the first, with its own budget', async () => {
  const node = nodeScripting();
  const scripting = { ...node, engines: [...node.engines, toy] };
  const { runtime, said, errors } = createRuntime({ terrain: terrainOf(), scripting });
  await runtime.start();
  await runtime.plugins.enable(plugin('first', (ctx) => ctx.events.on('tick', () => ctx.log.info('%d words', 2))));
  await runtime.plugins.offer(
    new Map([script('toy', 'spinner', 'spin'), script('toy', 'talker', 'say a b'), script('forth', 'other', '')]),
  );
  runtime.tick();
  expect(said).toEqual(['2 words', 'a-b']);
  expect(errors).toEqual([
    'Plugin other did not load: this world has no script engine for forth.',
    'Plugin spinner is disabled: it was stopped in tick: it ran for over 0.3 s, as an endless loop does',
  ]);
});

test('a runtime that is given no engine refuses plugins, and runs none unguarded', async () => {
  const { runtime } = createRuntime({ terrain: terrainOf(), scripting: undefined });
  expect(await runtime.plugins.enable(plugin('any', () => {}))).toEqual([
    'Plugin any did not load: this world has no script engine for imported plugins.',
  ]);
});
