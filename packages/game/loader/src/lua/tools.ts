// Where Lua and Fennel's compiler are on this machine.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { builtFile } from '@portalspace/common/node';

export const FENNEL_FILE = 'fennel.lua';
/** Where Debian, Arch, Fedora, LuaRocks and Homebrew put Lua's modules. */
const SYSTEM_FOLDERS = ['/usr/share/lua/5.4', '/usr/local/share/lua/5.4', '/opt/homebrew/share/lua/5.4'];

let wasm: Promise<WebAssembly.Module> | undefined;

/** Compiled once for all the scripts of a process. */
export const loadWasm = (): Promise<WebAssembly.Module> =>
  (wasm ??= readFile(builtFile('lua.wasm')).then((bytes) => WebAssembly.compile(bytes)));

export const fennelPathsFor = (pluginsFolder: string | undefined): string[] =>
  [pluginsFolder ?? [], SYSTEM_FOLDERS].flat().map((folder) => join(folder, FENNEL_FILE));

export async function findFennel(pluginsFolder: string | undefined): Promise<string | undefined> {
  for (const path of fennelPathsFor(pluginsFolder)) {
    const source = await readFile(path, 'utf8').catch(() => undefined);
    if (source !== undefined) return source;
  }
  return undefined;
}
