import { AsyncLocalStorage } from 'node:async_hooks';
import { createLuaEngine } from '@portalspace/lua/lazy';
import type { Scripting } from '@portalspace/plugin-host';
import { createJavaScriptEngine, type Modules } from './javascript/engine.ts';
import { findFennel, loadWasm } from './lua/tools.ts';
import { watchdog } from './time-limit.ts';

/** How plugins run in Node. They can import `modules` without installing them. */
export const nodeScripting = (modules: Modules = {}): Scripting => ({
  engines: [createJavaScriptEngine(modules), createLuaEngine({ loadWasm, findFennel, imports: modules })],
  watchdog,
  createAsyncContext: () => new AsyncLocalStorage(),
});
