export { openLandScene } from './source.ts';
