import type { EvaluatorOptions } from '@portalspace/plugin-host';
import { serverScripting } from '../plugins/start.ts';
import { Console, type ConsolePlugin } from './console.ts';

/** A console of Lua or Fennel, with every grant. */
export function createSandboxedConsole(
  plugin: ConsolePlugin,
  options: Pick<EvaluatorOptions, 'language' | 'pluginsFolder' | 'globals' | 'permit'>,
): Console {
  return new Console(plugin, (ctx, print) => {
    const engine = serverScripting.engines.find(({ openEvaluator }) => openEvaluator !== undefined);
    if (!engine?.openEvaluator) throw new Error(`This server has no engine for ${options.language}.`);
    return engine.openEvaluator({ ...options, ctx, print, rights: { grants: 'all' } });
  });
}
