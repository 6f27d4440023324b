export { compileInk } from './compiler.ts';
