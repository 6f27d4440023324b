export { PluginHost } from './host.ts';
export { loadPluginFolder } from './loader.ts';
export type { Logger } from './logger.ts';
