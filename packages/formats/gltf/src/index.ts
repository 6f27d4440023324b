export type { CompiledModel } from './compiled.ts';
export { compilerVersion, ModelCompiler } from './compiler.ts';
export { filesOfModel, type ModelLocation, refusalOfFileName } from './files.ts';
export { decodeModelImage } from './images.ts';
export { BadModel } from './limits.ts';
export { PLACEHOLDER } from './placeholder.ts';
