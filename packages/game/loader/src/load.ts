import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { compileFunction } from 'node:vm';
import { SETUP_MS_MAX } from '@portalspace/plugin-api';
import { type Candidate, describeError, type Evaluation, LoopWatch, runWithin } from '@portalspace/plugin-host';
import * as sdk from '@portalspace/sdk';
import { compile, type Entry, type Inputs, SDK_NAME } from './compile.ts';
import { WATCH } from './mark-loops.ts';
import { NodeTimers } from './node-timers.ts';
import { describeScript } from './script.ts';

/** By name, what plugins can import without installing it. */
export type Modules = Readonly<Record<string, unknown>>;

type Exports = Partial<sdk.Plugin> & { default?: Exports };

type Origin = Required<Pick<Candidate, 'folder' | 'files' | 'script'>>;

function evaluate(code: string, source: string, origin: Origin, modules: Modules): Evaluation {
  const module: { exports: Exports } = { exports: {} };
  const require = createRequire(source);
  const timers = new NodeTimers();
  const loops = new LoopWatch();
  const scope = {
    module,
    exports: module.exports,
    require: (id: string): unknown => (Object.hasOwn(modules, id) ? modules[id] : require(id)),
    __filename: source,
    __dirname: dirname(source),
    [WATCH]: loops,
    ...timers.globals,
  };
  try {
    const run = compileFunction(code, Object.keys(scope), { filename: origin.script.name });
    if (!runWithin(SETUP_MS_MAX, () => void run.apply(module.exports, Object.values(scope))))
      throw new Error(`its top level ran for over ${SETUP_MS_MAX / 1000} s, as an endless loop does`);
    const plugin = module.exports?.default ?? module.exports;
    if (typeof plugin?.setup === 'function') return { plugin: plugin as sdk.Plugin, timers, loops };
    throw new Error('it must end with: export default definePlugin({ name, apiVersion: 1, setup }).');
  } catch (error) {
    timers.stop();
    throw new Error(describeError(error, origin), { cause: error });
  }
}

/** Evaluated rather than imported, since Node never frees an imported module. Fills `inputs` even if it rejects. */
export async function loadPlugin(
  entry: Entry,
  root: string,
  inputs: Inputs,
  modules: Modules = {},
): Promise<Candidate> {
  const { source, folder } = entry;
  const filename = `${source}.js`;
  const code = await compile(entry, root, filename, inputs);
  const origin = { folder, files: [...inputs.keys()], script: describeScript(filename, code) };
  const again = (): Evaluation => evaluate(code, source, origin, { ...modules, [SDK_NAME]: sdk });
  const unused = [again()];
  const [{ plugin }] = unused;
  return { ...origin, folder: plugin.folder ?? folder, plugin, evaluate: () => unused.pop() ?? again() };
}
