import { createRequire } from 'node:module';
import { join } from 'node:path';
import { formatWithOptions, inspect } from 'node:util';
import { compileFunction } from 'node:vm';
import {
  DEFAULT_BUDGET,
  type Evaluation,
  type Evaluator,
  type Program,
  type StackReader,
} from '@portalspace/plugin-host';
import * as sdk from '@portalspace/sdk';
import { SDK_NAME } from './compile.ts';
import { readLine } from './console-lines.ts';
import type { Modules } from './engine.ts';
import { LoopWatch } from './loop-watch.ts';
import { WATCH } from './mark-loops.ts';
import { NodeTimers } from './node-timers.ts';

const FILE_NAME = 'portalspace-repl';
const SHOWN = { depth: 3, getters: true, breakLength: 100, maxArrayLength: 1000, maxStringLength: null };
const NAME_AT_END = /(?:[\p{ID_Continue}$]+\??\.)*[\p{ID_Continue}$]*$/u;

const stacks: StackReader = {
  toSource: (text) => text,
  placeIn: () => undefined,
  depthIn: (stack) => stack.indexOf(FILE_NAME),
};

function namesOn(value: unknown): string[] {
  const names: string[] = [];
  const isList = typeof value === 'string' || Array.isArray(value) || ArrayBuffer.isView(value);
  let holder = (isList ? Object.getPrototypeOf(value) : Object(value)) as object | null;
  for (; holder && holder !== Object.prototype; holder = Object.getPrototypeOf(holder) as object | null)
    names.push(...Object.getOwnPropertyNames(holder));
  return names.filter((name) => /^(?!constructor$|__)[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name));
}

/** Runs typed JavaScript as the code of one plugin, under a plugin's limits. Its variables outlast that plugin. */
export class JavaScriptConsole {
  readonly #variables = Object.create(null) as Record<string, unknown>;

  /** What `modules` export is in scope. Other modules are looked for from `folder`. */
  constructor(given: Modules, folder: string) {
    const modules: Modules = { ...given, [SDK_NAME]: sdk };
    const require = createRequire(join(folder, FILE_NAME));
    Object.assign(this.#variables, ...Object.values(modules), {
      require: (id: string): unknown => (Object.hasOwn(modules, id) ? modules[id] : require(id)),
    });
  }

  /** The plugin as it must be offered, for its loops and timers to be watched. */
  programOf(plugin: sdk.Plugin): Program {
    const evaluate = (): Evaluation => {
      const [timers, loops] = [new NodeTimers(), new LoopWatch(DEFAULT_BUDGET.handlerMs)];
      Object.assign(this.#variables, timers.globals, { [WATCH]: loops });
      return {
        plugin,
        attach(hooks) {
          loops.hooks = hooks;
          timers.contain = hooks.runTimer;
        },
        stop: () => timers.stop(),
      };
    };
    return { plugin, stacks, evaluate };
  }

  /** `ctx` is that plugin's. A line that is stopped never settles, and the plugin ends. */
  open(ctx: sdk.PluginContext, print: (line: string) => void): Pick<Evaluator, 'evaluate' | 'complete'> {
    const variables = this.#variables;
    const log = (...parts: unknown[]): void => print(formatWithOptions(SHOWN, ...parts));
    Object.assign(variables, { ctx, console: { ...console, log, info: log, warn: log, error: log, debug: log } });

    function show(value: unknown): string {
      if (typeof value === 'string') return value;
      return inspect(value === ctx ? Object.keys(ctx).toSorted() : value, SHOWN);
    }

    async function evaluate(text: string): Promise<string> {
      const { expression, names } = readLine(text);
      const run = compileFunction(`with (this) return ${expression}`, [], { filename: FILE_NAME });
      for (const name of names) variables[name] ??= undefined;
      const value = await new Promise((resolve) => ctx.task(() => resolve(run.call(variables))));
      // A getter is code too, so the result is read under the time limit.
      return new Promise((resolve) => ctx.task(() => resolve((async () => show((variables._ = value)))())));
    }

    function complete(text: string): string[] {
      const typed = NAME_AT_END.exec(text)![0];
      const path = typed.split(/\??\./);
      const start = path.pop()!;
      let names: string[] = [];
      ctx.task(() => {
        const root = path[0] in variables ? variables : globalThis;
        const holder = path.reduce<unknown>((parent, name) => Reflect.get(Object(parent) as object, name), root);
        names = path.length > 0 ? namesOn(holder) : [...namesOn(variables), ...namesOn(globalThis)];
      });
      const before = typed.slice(0, typed.length - start.length);
      return [...new Set(names)].flatMap((name) => (name.startsWith(start) ? before + name : [])).toSorted();
    }

    return { evaluate, complete };
  }
}
