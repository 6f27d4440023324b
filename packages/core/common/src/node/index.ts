export { builtFile } from './built-file.ts';
export { describeFileError } from './file-errors.ts';
export { sha256OfFile } from './file-hash.ts';
export { resolveInside } from './inside.ts';
export { findSettingsFile } from './settings-file.ts';
export { signatureOf } from './signature.ts';
export { callParent, callWorker, type Remote } from './worker-calls.ts';
