export { DiskFiles } from './files/disk-files.ts';
export { PluginFolder } from './folder.ts';
export { nodeScripting } from './scripting.ts';
export { awakeMs, endIfHung, HANG_MS_MAX } from './time-limit.ts';
export { ManualWatcher, signatureOf, watchFiles } from './watch.ts';
