// All that only meshes with finishes need. It is fetched when the first of those is.
export { createBloom } from './bloom.ts';
export { finishShaders, outlineShaders } from './shaders/finish.ts';
