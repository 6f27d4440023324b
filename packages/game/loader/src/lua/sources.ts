// Reading a Lua or Fennel plugin from the plugins folder. A script reads no code itself, so this is all that it can require.
import { lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, posix } from 'node:path';
import { decodeText } from '@portalspace/common';
import { resolveInside, signatureOf } from '@portalspace/common/node';
import type { LuaScript, Sources } from '@portalspace/lua';
import { LUA } from '@portalspace/lua/lazy';
import { messageOf } from '@portalspace/plugin-host';
import type { Entry, Inputs } from '../javascript/compile.ts';
import { fennelPathsFor, findFennel, loadWasm } from './tools.ts';

export const isSandboxed = (path: string): boolean => /\.(?:lua|fnl)$/i.test(path);

const SKIPPED = /^(?:[.#~]|node_modules$)|\.(?:test|spec|d)\.(?:lua|fnl)$/i;
const SOURCE_BYTES_MAX = 1024 * 1024;
const COMPILED_LENGTH_MAX = 2 * SOURCE_BYTES_MAX;
const ENTRIES_MAX = 20_000;

/** The plugin's sources, by their paths in its folder. Links to folders are not followed, and those to files only within it. */
function listSources({ source, folder }: Entry, isFolder: boolean, inputs: Inputs): Map<string, string> {
  const found = new Map([[basename(source), source]]);
  const queue = isFolder ? [''] : [];
  let entries = 0;
  for (const inner of queue) {
    const directory = join(folder, inner);
    inputs.set(directory, signatureOf(directory));
    for (const name of readdirSync(directory).toSorted()) {
      const [key, path] = [posix.join(inner, name), join(directory, name)];
      if (++entries > ENTRIES_MAX) throw new Error(`its folder has over ${ENTRIES_MAX} files.`);
      if (SKIPPED.test(name)) continue;
      if (lstatSync(path).isDirectory()) queue.push(key);
      else if (/\.(?:lua|fnlm?)$/i.test(name) && resolveInside(folder, path)) found.set(key, path);
    }
  }
  return found;
}

function readSources(paths: ReadonlyMap<string, string>, inputs: Inputs): Record<string, string> {
  let bytes = 0;
  const read = (key: string, path: string): string => {
    inputs.set(path, signatureOf(path));
    const stats = statSync(path);
    if ((bytes += stats.size) > SOURCE_BYTES_MAX)
      throw new Error(`its code is over ${SOURCE_BYTES_MAX / 2 ** 20} MiB.`);
    try {
      if (!stats.isFile()) throw new Error('it is not a file');
      // Lua takes any line end for a newline, and Fennel does not.
      return decodeText(readFileSync(path)).replace(/\r\n?/g, '\n').replace(/^#!.*/, '');
    } catch (error) {
      throw new Error(`${key} cannot be read: ${messageOf(error)}`, { cause: error });
    }
  };
  return Object.fromEntries(Array.from(paths, ([key, path]) => [key, read(key, path)]));
}

/** A file that does not compile fails only where it is required, since one of macros is no module. */
async function compileFennel(
  texts: Record<string, string>,
  prefix: string,
  root: string,
  inputs: Inputs,
): Promise<Sources> {
  const files = Object.keys(texts).filter((file) => /\.fnl$/i.test(file));
  if (files.length === 0) return texts;
  for (const path of fennelPathsFor(root)) inputs.set(path, signatureOf(path));
  const [{ FennelCompiler }, wasm, source] = await Promise.all([
    import('@portalspace/lua'),
    loadWasm(),
    findFennel(root),
  ]);
  const compiler = new FennelCompiler(wasm, source, texts);
  const sources: Record<string, Sources[string]> = { ...texts };
  let length = 0;
  for (const file of files) {
    sources[file] = await compiler.compile(texts[file], prefix + file).catch((error: Error) => {
      if (compiler.isStopped) throw error;
      return { error: error.message };
    });
    if ((length += JSON.stringify(sources[file]).length) > COMPILED_LENGTH_MAX)
      throw new Error(`its Fennel compiles to over ${COMPILED_LENGTH_MAX / 2 ** 20} MiB of Lua.`);
  }
  return sources;
}

/** Fills `inputs` even if it rejects. */
export async function readScript(entry: Entry, root: string, inputs: Inputs): Promise<LuaScript> {
  const { source: path, folder } = entry;
  const isFolder = folder !== root;
  const main = basename(path);
  const label = isFolder ? basename(folder) : basename(main, extname(main));
  inputs.set(path, signatureOf(path));
  if (!resolveInside(dirname(path), path)) throw new Error(`${main} is a link to a file outside its folder.`);
  const paths = listSources(entry, isFolder, inputs);
  const sources = await compileFennel(readSources(paths, inputs), isFolder ? `${label}/` : '', root, inputs);
  return { language: LUA, code: '', path, folder, files: [...paths.values()], label, main, isFolder, sources };
}
