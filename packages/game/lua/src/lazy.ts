// The engine as a host lists it. The sandbox and its WebAssembly are loaded when a game first has a script.
import { DEFAULT_BUDGET, type ScriptEngine } from '@portalspace/plugin-host';
import type { LuaScript } from './engine.ts';
import type { FindFennel } from './fennel.ts';
import type { Imports } from './modules.ts';

export const LUA = 'lua';

export interface LuaEngineNeeds {
  /** The build's `lua.wasm`. */
  loadWasm(): Promise<WebAssembly.Module>;
  /** What TypeScript plugins can import. Scripts can require the keys in it. */
  imports: Imports;
  /** Only an evaluator asks, since a plugin's Fennel has been compiled by its loader. */
  findFennel?: FindFennel;
}

export function createLuaEngine({ loadWasm, imports, findFennel }: LuaEngineNeeds): ScriptEngine {
  let loaded: [sandbox: typeof import('./index.ts'), wasm: WebAssembly.Module] | undefined;
  const load = async (): Promise<NonNullable<typeof loaded>> =>
    (loaded ??= await Promise.all([import('./index.ts'), loadWasm()]));
  return {
    language: LUA,
    budget: DEFAULT_BUDGET,
    prepare: load,
    load: (script) => loaded![0].loadScript(loaded![1], imports, script as LuaScript),
    async openEvaluator(options) {
      const [{ LuaEvaluator }, wasm] = await load();
      const fennel = options.language === 'fennel' ? await findFennel?.(options.pluginsFolder) : undefined;
      return new LuaEvaluator({ wasm, imports, fennel }, options);
    },
    async compile(text) {
      const [{ compileText }, wasm] = await load();
      return compileText(wasm, text, () => findFennel?.(text.pluginsFolder));
    },
    format: (parts) => parts.join(' '),
  };
}
