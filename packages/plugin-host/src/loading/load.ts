import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { compileFunction } from 'node:vm';
import * as sdk from '@portalspace/sdk';
import type { Candidate } from '../core/instance.ts';
import { describeError } from '../core/reporter.ts';
import { runWithin } from '../core/time-limit.ts';
import { compile, type Entry, type Inputs, SDK_NAME } from './compile.ts';
import { SETUP_MS_MAX } from './run.ts';
import { describeScript } from './script.ts';

/** By name, what plugins can import without installing it. */
export type Modules = Readonly<Record<string, unknown>>;

type Exports = Partial<sdk.Plugin> & { default?: Exports };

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
  const module: { exports: Exports } = { exports: {} };
  const shared: Modules = { ...modules, [SDK_NAME]: sdk };
  const require = createRequire(source);
  const scope = {
    module,
    exports: module.exports,
    require: (id: string): unknown => (Object.hasOwn(shared, id) ? shared[id] : require(id)),
    __filename: source,
    __dirname: dirname(source),
  };
  try {
    const evaluate = compileFunction(code, Object.keys(scope), { filename });
    if (!runWithin(SETUP_MS_MAX, () => void evaluate.apply(module.exports, Object.values(scope))))
      throw new Error(`its top level ran for over ${SETUP_MS_MAX / 1000} s, as an endless loop does`);
  } catch (error) {
    throw new Error(describeError(error, origin), { cause: error });
  }
  const plugin = module.exports?.default ?? module.exports;
  if (typeof plugin?.setup === 'function') return { plugin: plugin as sdk.Plugin, ...origin };
  throw new Error('it must end with: export default definePlugin({ name, apiVersion: 1, setup }).');
}
