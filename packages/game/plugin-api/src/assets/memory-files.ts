import type { Folder, PluginFiles } from './plugin-files.ts';

/** A folder's files by path, such as `stories/mayor.ink`. */
export type FolderData = Readonly<Record<string, Uint8Array | string>>;

const NOT_SERVED = 'this world has its files in memory, and serves none';

export function stepsOf(path: string): string[] {
  const steps: string[] = [];
  for (const step of path.split('/')) {
    if (step === '..' ? steps.pop() === undefined : path.startsWith('/'))
      throw new Error(`"${path}" is outside the plugin's folder.`);
    if (!['', '.', '..'].includes(step)) steps.push(step);
  }
  return steps;
}

/** The names that are directly in a folder, given the path of every file. */
export function listIn(paths: readonly string[], folder: string): string[] {
  const prefix = [...stepsOf(folder), ''].join('/');
  const inside = paths.filter((path) => path.startsWith(prefix));
  if (inside.length === 0 && prefix !== '') throw new Error(`There is no folder "${folder}".`);
  return [...new Set(inside.map((path) => path.slice(prefix.length).split('/')[0]))];
}

function openData(data: FolderData): Folder {
  function refuse(path: string): never {
    throw new Error(`"${path}" cannot be used: ${NOT_SERVED}.`);
  }
  return {
    read(path) {
      const key = stepsOf(path).join('/');
      if (!Object.hasOwn(data, key)) throw new Error(`There is no file "${path}".`);
      const content = data[key];
      return typeof content === 'string' ? new TextEncoder().encode(content) : content.slice();
    },
    list: (path) => listIn(Object.keys(data), path),
    watch: () => () => {},
    soundUrl: refuse,
    pictureUrl: refuse,
    openModel: refuse,
    listModels: () => Promise.resolve(new Map()),
  };
}

/** Files that have been read beforehand, by their plugin's `folder`. They never change, and none is a model or a sound. */
export function memoryFiles(
  folders: Readonly<Record<string, FolderData>> = {},
  compileInk: PluginFiles['compileInk'] = () => Promise.reject(new Error('This world was given no Ink compiler.')),
): PluginFiles {
  return {
    open: (folder) => openData(Object.hasOwn(folders, folder) ? folders[folder] : {}),
    refusalOfModel: () => NOT_SERVED,
    compileInk,
  };
}
