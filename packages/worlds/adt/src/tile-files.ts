import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { TILES_PER_SIDE } from './surface.ts';

const fold = (name: string): string => name.normalize('NFC').toLowerCase();

const TILE_NAME = /^(.*)_(\d\d?)_(\d\d?)\.adt$/i;

const listFolder = (folder: string): Promise<string[]> =>
  readdir(folder).catch((error: unknown) => {
    throw new Refusal(`${folder} ${describeFileError(error)}`);
  });

/** The folders that lie at a path under another, in any letter case. */
async function descend(folder: string, [next, ...rest]: string[]): Promise<string[]> {
  if (next === undefined) return [folder];
  const names = (await readdir(folder).catch(() => [])).filter((name) => fold(name) === fold(next));
  return (await Promise.all(names.map((name) => descend(join(folder, name), rest)))).flat();
}

/** The path of each tile of a map, by `Spot.tile`. One that lies directly in the folder wins. */
export async function findTiles(given: string, map: string): Promise<Map<number, string>> {
  const root = resolve(given);
  const tiles = new Map<number, string>();
  for (const folder of [...(await descend(root, ['World', 'Maps', map])), root]) {
    for (const name of (await listFolder(folder)).toSorted()) {
      const [, prefix, column, row] = TILE_NAME.exec(fold(name)) ?? [];
      if (prefix === fold(map) && Number(column) < TILES_PER_SIDE && Number(row) < TILES_PER_SIDE)
        tiles.set(Number(row) * TILES_PER_SIDE + Number(column), join(folder, name));
    }
  }
  return tiles;
}

/** The names of the maps that have a tile in the folder, or under its `World/Maps`. */
export async function findMaps(given: string): Promise<string[]> {
  const root = resolve(given);
  const folders = [root];
  for (const maps of await descend(root, ['World', 'Maps']))
    for (const name of await readdir(maps).catch(() => [])) folders.push(join(maps, name));
  const found = new Map<string, string>();
  for (const folder of folders) {
    for (const name of await (folder === root ? listFolder(root) : readdir(folder).catch(() => []))) {
      const map = TILE_NAME.exec(name)?.[1];
      if (map && (folder === root || fold(map) === fold(basename(folder)))) found.set(fold(map), map);
    }
  }
  return [...found.values()].toSorted();
}
