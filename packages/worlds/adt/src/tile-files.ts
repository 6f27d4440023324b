import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { TILES_PER_SIDE } from './surface.ts';

const fold = (name: string): string => name.normalize('NFC').toLowerCase();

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
    const names = await readdir(folder).catch((error: unknown) => {
      throw new Refusal(`${folder} ${describeFileError(error)}`);
    });
    for (const name of names.toSorted()) {
      const [, prefix, column, row] = /^(.*)_(\d\d?)_(\d\d?)\.adt$/.exec(fold(name)) ?? [];
      if (prefix === fold(map) && Number(column) < TILES_PER_SIDE && Number(row) < TILES_PER_SIDE)
        tiles.set(Number(row) * TILES_PER_SIDE + Number(column), join(folder, name));
    }
  }
  return tiles;
}
