export { lenderOf, missingNodeOf } from './lending.ts';
export { hasLife, type Life, stepLife } from './life.ts';
export { REST_MOTION, withRepertoire } from './repertoire.ts';
