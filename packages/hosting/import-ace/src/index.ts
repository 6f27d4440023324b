export { type ImportFile, openImport } from './file/read.ts';
export { GENERATED_MAX } from './population.ts';
export { importAce, type ImportSummary } from './import.ts';
