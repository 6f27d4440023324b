import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { format } from 'node:util';
import { compileFunction } from 'node:vm';
import {
  DEFAULT_BUDGET,
  describeError,
  type Evaluation,
  type Program,
  type Script,
  type ScriptEngine,
  type StackReader,
} from '@portalspace/plugin-host';
import * as sdk from '@portalspace/sdk';
import { runWithin } from '../time-limit.ts';
import { LANGUAGE, SDK_NAME } from './compile.ts';
import { LoopWatch } from './loop-watch.ts';
import { WATCH } from './mark-loops.ts';
import { NodeTimers } from './node-timers.ts';
import { bundleNameOf, framesOf, stacksOfFolder, stacksOfScript } from './stacks.ts';

/** By name, what plugins can import without installing it. */
export type Modules = Readonly<Record<string, unknown>>;

type Exports = Partial<sdk.Plugin> & { default?: Exports };

const budget = DEFAULT_BUDGET;
/** Each world's copy of a plugin has variables of its own, and they all share its code. */
const compiled = new WeakMap<Script, ReturnType<typeof compileFunction>>();

/** Evaluated rather than imported, since Node never frees an imported module. */
function evaluate(script: Script, stacks: StackReader, modules: Modules): Evaluation {
  const { code, path } = script;
  const module: { exports: Exports } = { exports: {} };
  const require = createRequire(path);
  const timers = new NodeTimers();
  const loops = new LoopWatch(budget.handlerMs);
  const scope = {
    module,
    exports: module.exports,
    require: (id: string): unknown => (Object.hasOwn(modules, id) ? modules[id] : require(id)),
    __filename: path,
    __dirname: dirname(path),
    [WATCH]: loops,
    ...timers.globals,
  };
  try {
    const run = compiled.get(script) ?? compileFunction(code, Object.keys(scope), { filename: bundleNameOf(path) });
    compiled.set(script, run);
    if (!runWithin(budget.setupMs, () => void run.apply(module.exports, Object.values(scope))))
      throw new Error(`its top level ran for over ${budget.setupMs / 1000} s, as an endless loop does`);
    const plugin = module.exports?.default ?? module.exports;
    if (typeof plugin?.setup !== 'function')
      throw new Error('it must end with: export default definePlugin({ name, apiVersion: 1, setup }).');
    return {
      plugin: plugin as sdk.Plugin,
      attach(hooks) {
        loops.hooks = hooks;
        timers.contain = hooks.runTimer;
      },
      stop: () => timers.stop(),
    };
  } catch (error) {
    timers.stop();
    throw new Error(describeError(error, { stacks }), { cause: error });
  }
}

/** Unless it names a folder, its files are beside the one that called `definePlugin`. */
function adopt(plugin: sdk.Plugin): Program {
  const file = framesOf((plugin as { [sdk.DEFINED_AT]?: string })[sdk.DEFINED_AT]).at(1)?.file;
  const folder = typeof plugin.folder === 'string' ? plugin.folder : file && dirname(file);
  return folder === undefined ? { plugin } : { plugin, folder, stacks: stacksOfFolder(folder) };
}

/** Runs JavaScript and TypeScript plugins in this process. They are trusted: mistakes are contained, but it is no sandbox. */
export function createJavaScriptEngine(modules: Modules): ScriptEngine {
  return {
    language: LANGUAGE,
    budget,
    load(script) {
      const stacks = stacksOfScript(script);
      const again = (): Evaluation => evaluate(script, stacks, { ...modules, [SDK_NAME]: sdk });
      const unused = [again()];
      const [{ plugin }] = unused;
      return { plugin, folder: plugin.folder ?? script.folder, stacks, evaluate: () => unused.pop() ?? again() };
    },
    adopt,
    format: (parts) => format(...parts),
  };
}
