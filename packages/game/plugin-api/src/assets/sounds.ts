import type { Instance } from '@portalspace/plugin-host';
import { folderOf, type PluginFiles } from './plugin-files.ts';

export interface Sounds {
  /** Where clients fetch one of a plugin's sound files. */
  urlOf(plugin: Instance, file: string): string;
}

export const createSounds = (files: PluginFiles): Sounds => ({
  urlOf: (plugin, file) => folderOf(files, plugin).soundUrl(file),
});
