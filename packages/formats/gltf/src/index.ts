export { convertBlend, convertBlendOnce } from './blender.ts';
export { cacheKeyOf, readCached, writeCached } from './cache.ts';
export type { CompiledModel } from './compiled.ts';
export { compilerVersion, ModelCompiler } from './compiler.ts';
export { filesOfModel, isBlend, type ModelLocation, refusalOfFileName } from './files.ts';
export { decodeModelImage, type ModelImage } from './images.ts';
export { asBadModel, BadModel } from './limits.ts';
export { PLACEHOLDER } from './placeholder.ts';
