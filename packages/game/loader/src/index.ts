export { DiskFiles } from './files/disk-files.ts';
export { mediaKindOf } from './files/media.ts';
export { compileForBrowser } from './javascript/browser.ts';
export { PluginFolder } from './folder.ts';
export { compile, compileToShare, type Entry } from './javascript/compile.ts';
export { findEntries } from './javascript/entries.ts';
export { nodeScripting } from './scripting.ts';
export { awakeMs, endIfHung, HANG_MS_MAX } from './time-limit.ts';
export { ManualWatcher, watchFiles } from './watch.ts';
