export { SqlError } from './lexer.ts';
export { Row } from './row.ts';
export { type Condition, createScriptRunner, type TableReader } from './statements.ts';
