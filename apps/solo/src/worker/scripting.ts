import { type Evaluation, type ScriptEngine, type Scripting, workerScripting } from '@portalspace/plugin-host';
import { download } from '@portalspace/client';
import { createLuaEngine } from '@portalspace/lua/lazy';
import * as rules from '@portalspace/rules';
import * as sdk from '@portalspace/sdk';
import type { Site } from './site.ts';

type Exports = sdk.Plugin & { default?: sdk.Plugin };
type TopLevel = (module: { exports: Partial<Exports> }, require: (name: string) => unknown) => void;

const MODULES: Record<string, unknown> = { portalspace: sdk, 'portalspace/plugins': rules };

/** Each world's copy of a plugin has variables of its own, as on a server. */
function evaluate(topLevel: TopLevel): Evaluation {
  const module = { exports: {} as Exports };
  topLevel(module, (name) => MODULES[name]);
  return { plugin: module.exports.default ?? module.exports, attach() {}, stop() {} };
}

/** The engines that the game's scripts need. */
export async function loadScripting(site: Site): Promise<Scripting> {
  const topLevels = new Map<string, TopLevel>();
  const modules = site.manifest.scripts.filter(({ language }) => language === 'javascript');
  await Promise.all(
    modules.map(async ({ code }) => {
      const module = (await import(/* @vite-ignore */ site.urlOf(code))) as { default: TopLevel };
      topLevels.set(code, module.default);
    }),
  );
  const javaScript: ScriptEngine = {
    ...workerScripting.engines[0],
    load({ code, folder }) {
      const again = (): Evaluation => evaluate(topLevels.get(code)!);
      const unused = [again()];
      return { plugin: unused[0].plugin, folder, evaluate: () => unused.pop() ?? again() };
    },
  };
  let wasm: Promise<WebAssembly.Module> | undefined;
  const compile = async (): Promise<WebAssembly.Module> =>
    WebAssembly.compile((await download(site.root, site.manifest.lua!)) as Uint8Array<ArrayBuffer>);
  // The export has compiled all Fennel.
  const lua = createLuaEngine({
    loadWasm: () => (wasm ??= compile()),
    findFennel: () => Promise.resolve(undefined),
    imports: MODULES,
  });
  return { ...workerScripting, engines: [javaScript, lua] };
}
