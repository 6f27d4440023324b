export { type CompiledModel, compileGlb, compilePlaceholder } from './compile.ts';
export { BadModel, checkFileSize } from './limits.ts';
