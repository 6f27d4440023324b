// What a cart holds of the files that worlds are made of.
import { readdir } from 'node:fs/promises';
import { basename, dirname, join, parse, posix, relative, sep } from 'node:path';
import { openEntry, type WorldEntry } from '@portalspace/catalog/node';
import { filesOfLevel } from '@portalspace/level/node';
import { slugOf, warn } from '../commands/output.ts';
import type { ChosenWorld } from '../serve/settings.ts';
import type { Packing } from './packing.ts';

const PRIVATE_FILES = { dats: /\.dat$|^world\.json$/i, adt: /\.adt$/i };

async function packLevel(packing: Packing, file: string): Promise<string> {
  const level = await filesOfLevel(file);
  if ('files' in level)
    return posix.join(packing.addTogether(level.base, level.files), ...relative(level.base, file).split(sep));
  // The host may have no Blender.
  const path = `${posix.join(packing.addTogether(dirname(file), []), basename(file))}.glb`;
  packing.add(path, level.glb);
  return path;
}

/** They are usually a commercial game's, and not the author's to give away. */
async function packPrivateFolder(
  packing: Packing,
  type: 'dats' | 'adt',
  folder: string,
  isWanted: boolean,
): Promise<string> {
  if (!isWanted) {
    const name = slugOf(parse(folder).base);
    packing.leaveOut(
      folder,
      `dats and ADT tiles are private. Whoever serves the cart puts their own copy beside it, in a folder called ${name}. ` +
        'If they are yours to share, add --private-files',
    );
    return name;
  }
  const names = await readdir(folder, { recursive: type === 'adt' });
  const files = names.filter((name) => PRIVATE_FILES[type].test(name)).map((name) => join(folder, name));
  return packing.addTogether(folder, files) || '.';
}

/** Returns the world's entry with its paths in the cart. Refuses a map that would not open. */
export async function packMap(
  packing: Packing,
  { entry }: ChosenWorld,
  withPrivateFiles: boolean,
): Promise<WorldEntry> {
  if (entry.type === 'flat' || entry.type === 'island') return entry;
  // A later release must make the same ground.
  if (entry.type === 'planet') return { ...entry, generator: (await openEntry(entry)).recipe!.generator };
  if ('file' in entry || withPrivateFiles) await (await openEntry(entry, { onProblem: warn })).close();
  switch (entry.type) {
    case 'level':
      return { ...entry, file: await packLevel(packing, entry.file) };
    case 'heightmap':
      return { ...entry, file: packing.addFile(entry.file), texture: entry.texture && packing.addFile(entry.texture) };
    default:
      return { ...entry, folder: await packPrivateFolder(packing, entry.type, entry.folder, withPrivateFiles) };
  }
}
