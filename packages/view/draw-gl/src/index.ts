export type { DrawCounts } from './pass.ts';
export { createRenderer } from './renderer.ts';
export type { Images } from './textures.ts';
