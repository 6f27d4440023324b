// What every node of a cluster must have alike.
import { createHash } from 'node:crypto';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { serialize } from 'node:v8';
import type { Manifest } from '@portalspace/cluster';
import { VERSION } from '../../installation.ts';
import { FONT_NAMES } from '../../settings/face.ts';
import type { Atlas } from '../atlas.ts';
import type { ServedWorld } from '../served-world.ts';
import { keyOf, type Settings } from '../settings.ts';
import { hashFile } from './file-hashes.ts';

type Line = [name: string, hash: string];

/** Editors' and tools' files, which no plugin runs. The packages in `node_modules` go by the files that list them. */
const IGNORED = /^[.#~]|~$|^node_modules$|^tsconfig\.json$|\.d\.ts$|\.log$/;
const SHARED_SETTINGS = ['bare', 'public', 'avatarUploads', 'invite', 'title', 'welcome', 'colors'] as const;
const FACE_FILES = ['logo', 'backdrop', 'font'] as const;
const PATH_KEYS = ['file', 'folder', 'texture'];

const sortKeys = (_: string, value: unknown): unknown =>
  value instanceof Object && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
    : value;

const hashOf = (value: unknown): string =>
  createHash('sha256')
    .update(JSON.stringify([value], sortKeys))
    .digest('hex');

/** Links are followed, but not round in a circle. A plugins folder that cannot be listed is reported when it is loaded. */
async function* linesOf(path: string, name: string, above: readonly string[] = []): AsyncGenerator<Line> {
  const found = await stat(path).catch(() => undefined);
  if (found?.isFile()) yield [name, await hashFile(path)];
  if (!found?.isDirectory()) return;
  const real = await realpath(path);
  if (above.includes(real)) return;
  for (const inner of await readdir(path).catch(() => []))
    if (!IGNORED.test(inner)) yield* linesOf(join(path, inner), `${name}/${inner}`, [...above, real]);
}

/** The files may lie in another folder on each machine, so they count by their bytes and not by their paths. */
function linesOfWorld({ id, chosen, revision }: ServedWorld): Line[] {
  const entries = Object.entries(chosen.entry);
  const files = entries.flatMap(([key, path]) => (PATH_KEYS.includes(key) ? [basename(String(path))] : []));
  const keys = Object.fromEntries(entries.filter(([key]) => !PATH_KEYS.includes(key)));
  return [
    [`the settings of the world ${id}`, hashOf(keys)],
    [`the map of the world ${id}${files.length > 0 ? ` (${files.join(', ')})` : ''}`, revision],
  ];
}

export async function readManifest(settings: Settings, { worlds }: Atlas): Promise<Manifest> {
  const lines: Line[] = [
    [`Portalspace ${VERSION}`, ''],
    // Messages between nodes are in V8's format, whose number is its second byte.
    ['the version of Node.js', String(serialize(0)[1])],
    ['the order of the worlds', hashOf([...worlds.keys()])],
    ...[...worlds.values()].flatMap(linesOfWorld),
    ...SHARED_SETTINGS.map((name): Line => [`the setting ${keyOf(name)}`, hashOf(settings[name])]),
    ...Object.entries(settings.pluginSettings).map(([name, values]): Line => [
      `plugin-settings of ${name}`,
      hashOf(values),
    ]),
  ];
  for (const name of FACE_FILES) {
    const path = settings[name];
    if (path !== undefined) lines.push([`the ${name}`, FONT_NAMES.includes(path) ? path : await hashFile(path)]);
  }
  for await (const line of linesOf(settings.plugins, 'plugins')) lines.push(line);
  return new Map(lines);
}
