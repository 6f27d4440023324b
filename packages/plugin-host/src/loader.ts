import { existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInThisContext } from 'node:vm';
import * as sdk from '@portalspace/sdk';
import type { Logger } from './logger.ts';

const SDK_NAME = 'portalspace';
const PLUGIN_FILE = /^(?![._])(?!.*\.(?:d|test|spec|config)\.\w+$).*\.m?[jt]s$/i;
const INDEX_FILES = ['index.ts', 'index.js'];

/** Each `.ts` or `.js` file, and the index file of each folder, in order of name. */
async function findEntryFiles(folder: string): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => !/^(?:[._]|node_modules$)/.test(name));
  return names.toSorted().flatMap((name) => {
    const path = join(folder, name);
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return PLUGIN_FILE.test(name) ? path : [];
    return INDEX_FILES.map((index) => join(path, index)).find((file) => existsSync(file)) ?? [];
  });
}

/** Bundled and evaluated rather than imported, so that it needs no package.json and shares our copy of the SDK. */
async function loadPluginFile(file: string): Promise<sdk.Plugin> {
  const { build } = await import('esbuild');
  const outfile = `${file}.js`;
  const { outputFiles } = await build({
    entryPoints: [file],
    outfile,
    bundle: true,
    write: false,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    external: [SDK_NAME],
    sourcemap: 'inline',
    sourcesContent: false,
    logLevel: 'silent',
  });
  const source = `(function(module,exports,require){${outputFiles[0].text}\n})\n//# sourceURL=${pathToFileURL(outfile).href}`;
  // Node applies source maps to code from an indirect eval, and not to a vm.Script's.
  const evaluate = runInThisContext('eval') as (code: string) => (...args: unknown[]) => void;
  const module: { exports: Partial<sdk.Plugin> & { default?: Partial<sdk.Plugin> } } = { exports: {} };
  const require = createRequire(file);
  evaluate(source)(module, module.exports, (id: string): unknown => (id === SDK_NAME ? sdk : require(id)));
  const plugin = module.exports.default ?? module.exports;
  if (typeof plugin.name === 'string' && plugin.name !== '' && typeof plugin.setup === 'function')
    return plugin as sdk.Plugin;
  throw new Error('It must end with: export default definePlugin({ name, apiVersion: 1, setup }).');
}

/** Loads the plugins in a folder. One that does not load is logged and left out. */
export async function loadPluginFolder(folder: string, log: Logger): Promise<sdk.Plugin[]> {
  const plugins: sdk.Plugin[] = [];
  for (const file of await findEntryFiles(folder)) {
    try {
      plugins.push(await loadPluginFile(file));
    } catch (error) {
      log.error({ file }, `Plugin ${file} did not load: ${error instanceof Error ? error.message : String(error)}`);
    }
  }
  return plugins;
}
