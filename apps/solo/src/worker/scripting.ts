import { type Evaluation, type ScriptEngine, type Scripting, workerScripting } from '@portalspace/plugin-host';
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
  return { ...workerScripting, engines: [javaScript] };
}
