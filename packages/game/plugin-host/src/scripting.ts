import { DEFAULT_BUDGET, type ScriptEngine } from './script-engine.ts';
import type { AsyncContext, Watchdog } from './watchdog.ts';

/** How plugins are run where the host finds itself. */
export interface Scripting {
  readonly engines: readonly ScriptEngine[];
  readonly watchdog: Watchdog;
  createAsyncContext<Value>(): AsyncContext<Value>;
}

const importsOnly: ScriptEngine = {
  language: 'javascript',
  budget: DEFAULT_BUDGET,
  load() {
    throw new Error('here a JavaScript plugin must be bundled with the game.');
  },
  adopt: (plugin) => ({ plugin, folder: plugin.folder }),
  format: (parts) => parts.map(String).join(' '),
};

/**
 * For plugins that are bundled with the runtime in a browser's worker. Their errors are contained. A browser can neither
 * interrupt code nor follow it across an `await`, so an endless loop hangs the worker, and what a failing setup does
 * through another plugin after an `await` is not undone.
 */
export const workerScripting: Scripting = {
  engines: [importsOnly],
  watchdog: {
    awakeMs: () => performance.now(),
    runningMs: () => performance.now(),
    runWithin(_limitMs, code) {
      code();
      return true;
    },
    isLimited: () => false,
    afterAwake(delayMs, callback) {
      const timer = setTimeout(callback, delayMs);
      return () => clearTimeout(timer);
    },
    noteSuspect() {},
  },
  createAsyncContext: () => ({ run: (_value, code) => code(), getStore: () => undefined, disable() {} }),
};

/** For a world without plugins. Each that is offered is refused. */
export const noScripting: Scripting = { ...workerScripting, engines: [] };
