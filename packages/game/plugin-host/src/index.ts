export type { Candidate } from './core/instance.ts';
export { awakeMs, endIfHung, HANG_MS_MAX } from './core/time-limit.ts';
export type { Engine } from './engine.ts';
export { PluginHost } from './host.ts';
export type { PlayerMessage } from './input/messages.ts';
export type { PluginStatus } from './loading/costs.ts';
export { PluginFolder } from './loading/folder.ts';
