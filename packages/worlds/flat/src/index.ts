export { createFlatSource, type FlatDescription } from './source.ts';
