export { PluginFolder } from './folder.ts';
