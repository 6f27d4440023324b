export { loadScript, type LuaScript } from './engine.ts';
export { LuaEvaluator } from './evaluator.ts';
export { FennelCompiler } from './fennel.ts';
export { LIST_MEMBERS } from './from-lua.ts';
export type { Sources } from './modules.ts';
export { type Recast, runTestScript } from './test-script.ts';
export { compileText } from './compile.ts';
