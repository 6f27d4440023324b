export { createFlatScene } from './source.ts';
