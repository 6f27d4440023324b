export { builtFile } from './built-file.ts';
export { describeFileError } from './file-errors.ts';
export { resolveInside } from './inside.ts';
