// Reads `portalspace.yaml`, for the server and the test kit alike.
export { SettingsDocument } from './document.ts';
export { parseSettingsFile, type PluginSettings, readSettingsFile, type SettingsFile } from './file.ts';
export type { ListedWorld } from './worlds.ts';
