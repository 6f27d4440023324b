export { type ImportFile, openImport } from './file/read.ts';
export { importAce, type ImportSummary } from './import.ts';
