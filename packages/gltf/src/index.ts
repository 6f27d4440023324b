export { type CompiledModel, compileGlb, compilePlaceholder } from './compile.ts';
export { BadModel, FILE_BYTES_MAX } from './limits.ts';
