// Reading a file of tests in Lua or Fennel, with the modules of the plugin that it lies in.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Recast } from '@portalspace/lua';
import { readScript } from './sources.ts';
import { loadWasm } from './tools.ts';

export type { Recast };

function pluginFolderOf(folder: string): string | undefined {
  if (['main.lua', 'main.fnl'].some((name) => existsSync(join(folder, name)))) return folder;
  return dirname(folder) === folder ? undefined : pluginFolderOf(dirname(folder));
}

/** Runs its top level. `path` is absolute. */
export async function runTestFile(
  path: string,
  imports: Readonly<Record<string, unknown>>,
  createKit: (recast: Recast) => object,
): Promise<void> {
  const folder = pluginFolderOf(dirname(path));
  const root = dirname(folder ?? path);
  const script = await readScript({ source: path, specifier: path, folder: folder ?? root }, root, new Map());
  const { runTestScript } = await import('@portalspace/lua');
  runTestScript(await loadWasm(), imports, script, createKit, (line) => console.log(line));
}
