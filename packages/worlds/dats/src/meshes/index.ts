export { loadDyedPixels } from './dye.ts';
export { createDatMeshes } from './library.ts';
export { meshModel } from './model.ts';
