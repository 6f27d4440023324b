// Scripts as plugins.
import {
  type Evaluation,
  type Program,
  readRights,
  type Script,
  type ScriptHooks,
  type StackReader,
} from '@portalspace/plugin-host';
import type { Migration, Plugin, PluginContext } from '@portalspace/sdk';
import type { Call } from './api-rules.ts';
import { isPlain } from './data.ts';
import { createKeyOrder } from './key-order.ts';
import { Stopped } from './machine.ts';
import { type Imports, Modules, type Sources } from './modules.ts';
import { Sandbox } from './sandbox.ts';
import { ScriptError } from './tasks.ts';

/** A script as its loader has read it. It is JSON, so that it can be sent to a worker. */
export interface LuaScript extends Script {
  /** Its file's name without the ending, or its folder's. */
  label: string;
  /** The key in `sources` of the file that returns the plugin. */
  main: string;
  /** Whether it has a folder of its own. */
  isFolder: boolean;
  sources: Sources;
}

const NO_PLUGIN = 'it must end with: return { name = "…", apiVersion = 1, setup = function(ctx) … end }';
/** Each world's copy of a script shares what has been read from its sources. */
const keyOrders = new WeakMap<Script, Call['orderOf']>();

function keyOrderOf(script: LuaScript): Call['orderOf'] {
  const codes = (): string[] => Object.values(script.sources).filter((code) => typeof code === 'string');
  const order = keyOrders.get(script) ?? createKeyOrder(codes);
  keyOrders.set(script, order);
  return order;
}

/** An error's message has its line already. */
function stacksOf({ label, main, isFolder }: LuaScript): StackReader {
  const frame = `\n    at ${isFolder ? `${label}/` : `${main}:`}`;
  return { toSource: (text) => text, placeIn: () => undefined, depthIn: (stack) => stack.indexOf(frame) };
}

function migrationsOf(sandbox: Sandbox, steps: unknown): unknown {
  if (!Array.isArray(steps)) return steps;
  const calling = { ignoresResult: true, cannotWait: true, firstArgument: 'values' };
  return steps.map((step: unknown) =>
    isPlain(step)
      ? Object.fromEntries(Object.entries(step).map(([part, code]) => [part, sandbox.recast(code, calling)]))
      : step,
  );
}

function evaluate(wasm: WebAssembly.Module, imports: Imports, script: LuaScript): Evaluation & { sandbox: Sandbox } {
  const modules = new Modules(script.sources, script.isFolder ? `${script.label}/` : '', imports);
  let hooks: ScriptHooks | undefined;
  const sandbox = new Sandbox({
    wasm,
    rights: readRights(undefined),
    modules,
    orderOf: keyOrderOf(script),
    contain(piece) {
      try {
        return piece();
      } catch (error) {
        if (!(error instanceof Stopped)) throw error;
        throw hooks?.ranAway(error.message) ?? new ScriptError(`it was stopped: ${error.message}`);
      }
    },
  });
  const given = sandbox.compile(modules.read(script.main) as string, modules.titleOf(script.main), {
    cannotWait: true,
  })();
  if (!isPlain(given) || typeof given.setup !== 'function') throw new Error(NO_PLUGIN);
  // Its `folder` is not its own to choose.
  const { name, apiVersion, dependencies, optionalDependencies, settings } = given as unknown as Plugin;
  const setup = sandbox.recast(given.setup, { ignoresResult: true, isSetup: true }) as (ctx: PluginContext) => unknown;
  const plugin: Plugin = {
    name,
    apiVersion,
    dependencies,
    optionalDependencies,
    settings,
    migrations: migrationsOf(sandbox, given.migrations) as Migration[],
    setup: (ctx) => sandbox.setUp(ctx, setup),
  };
  return {
    sandbox,
    plugin,
    attach: (attached) => void (hooks = attached),
    confine: (rights) => sandbox.confine(rights),
    stop: () => sandbox.close(),
  };
}

export function loadScript(wasm: WebAssembly.Module, imports: Imports, script: LuaScript): Program {
  let latest = evaluate(wasm, imports, script);
  const unused = [latest];
  // The host reads them once, and a plugin that is started again has a new machine.
  const forward = (step: Migration, index: number): Migration =>
    Object.fromEntries(
      Object.entries(step).map(([part, code]) => [
        part,
        typeof code === 'function'
          ? (values: never) => latest.plugin.migrations![index][part as keyof Migration]!(values)
          : code,
      ]),
    );
  const { migrations } = latest.plugin;
  return {
    plugin: {
      ...latest.plugin,
      migrations: Array.isArray(migrations) && migrations.every(isPlain) ? migrations.map(forward) : migrations,
    },
    folder: script.folder,
    stacks: stacksOf(script),
    sandboxed: { label: script.label, ownsFolder: script.isFolder, gauges: () => latest.sandbox.gauges },
    evaluate: () => (latest = unused.pop() ?? evaluate(wasm, imports, script)),
  };
}
