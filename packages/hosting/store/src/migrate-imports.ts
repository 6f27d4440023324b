import { existsSync } from 'node:fs';
import { readdir, rename } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { importPath } from './folder.ts';
import { IMPORT_SUFFIX, IMPORTS_FOLDER } from './format.ts';
import type { KnownDats } from './rows.ts';
import type { Table } from './table.ts';

/**
 * Up to format 2 an import was named after the hash of its dats. Files cannot be renamed inside the store's transaction,
 * so this runs at every start, and finishes what a crash has left.
 */
export async function nameImports(data: string, known: Table<KnownDats>): Promise<void> {
  const folder = join(data, IMPORTS_FOLDER);
  for (const name of existsSync(folder) ? await readdir(folder) : []) {
    const hash = basename(name, IMPORT_SUFFIX);
    if (!/^[\da-f]{16}$/.test(hash) || known.all().some(({ world }) => world === hash)) continue;
    const world = known.all().find((dats) => dats.hash === hash)?.world;
    // Dats that were imported for and never served have no other name to go by.
    if (world === undefined)
      known.put({
        id: `${hash} null`,
        world: hash,
        hash,
        folder: null,
        stamp: '',
        name: '',
        recipe: null,
        servedAt: 0,
      });
    else if (!existsSync(importPath(data, world))) await rename(join(folder, name), importPath(data, world));
  }
}
