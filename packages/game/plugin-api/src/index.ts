export { signatureOf } from './assets/files.ts';
export type { Engine } from './engine.ts';
export { PluginHost } from './host.ts';
export type { PlayerMessage } from './input/messages.ts';
export type { PluginStatus } from './loading/costs.ts';
export type { Offers } from './loading/lifecycle.ts';
export { SETUP_MS_MAX } from './loading/run.ts';
