export { openLevelScene } from './source.ts';
