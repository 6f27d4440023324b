import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '@portalspace/common';
import type { Entry } from './compile.ts';

const IGNORED = /^(?:[._#~]|node_modules$|fennel\.lua$)/;
const PLUGIN_FILE = /^(?!.*\.(?:d|test|spec|config)\.\w+$).*\.(?:[cm]?[jt]s|lua|fnl)$/i;
const INDEX_FILES = ['index.ts', 'index.js', 'index.mts', 'index.mjs', 'main.lua', 'main.fnl'];
const KEYWORD = 'portalspace-plugin';

/** Nothing if the file is gone or half written, as it may be at any moment. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function readManifest(folder: string): { dependencies?: object; keywords?: unknown } | undefined {
  return attempt(() => JSON.parse(decodeText(readFileSync(join(folder, 'package.json')))) as object);
}

function fileEntry(root: string, name: string): Entry | undefined {
  const path = join(root, name);
  if (!statSync(path).isDirectory())
    return PLUGIN_FILE.test(name) ? { source: path, specifier: path, folder: root } : undefined;
  const names = readdirSync(path);
  const [index] = INDEX_FILES.flatMap((wanted) => names.filter((found) => found.toLowerCase() === wanted));
  return index ? { source: join(path, index), specifier: join(path, index), folder: path } : undefined;
}

function packageEntry(root: string, name: string): Entry | undefined {
  const folder = realpathSync(join(root, 'node_modules', name));
  const { keywords } = readManifest(folder)!;
  const isPlugin = name.includes(KEYWORD) || (Array.isArray(keywords) && keywords.includes(KEYWORD));
  return isPlugin ? { source: join(folder, 'package.json'), specifier: name, folder } : undefined;
}

/**
 * Each `.ts`, `.js`, `.lua` or `.fnl` file and each folder's index or main file, in order of name. Before them come the packages that the
 * folder's own package.json depends on, if they have `portalspace-plugin` in their name or among their keywords.
 */
export function findEntries(root: string): Entry[] {
  const names = readdirSync(root).toSorted();
  const packages = names.includes('package.json') ? Object.keys(readManifest(root)?.dependencies ?? {}) : [];
  return [
    ...packages.flatMap((name) => attempt(() => packageEntry(root, name)) ?? []),
    ...names.flatMap((name) => (IGNORED.test(name) ? [] : (attempt(() => fileEntry(root, name)) ?? []))),
  ];
}
