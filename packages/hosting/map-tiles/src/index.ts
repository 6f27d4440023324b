export { Atlas } from './atlas.ts';
