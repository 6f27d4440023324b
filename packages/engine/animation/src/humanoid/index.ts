export { lenderOf, missingNodeOf } from './lending.ts';
export { hasLife, type Life, stepLife } from './life.ts';
export { STILL_MOTIONS, withRepertoire } from './repertoire.ts';
