import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openWorld } from '@portalspace/dat-files';
import { importAce, openImport } from '@portalspace/import-ace';
import { afterAll, beforeAll } from 'vitest';
import { scratchFolder } from '../support/fixture.ts';
import { writeDats } from './dats.ts';
import { writeFiles } from './sql.ts';

/** Call at the top of a test file. Its tests share one pair of dats, and import into files of their own. */
export function useImporter() {
  let root, world;
  beforeAll(async () => {
    root = await mkdtemp(join(tmpdir(), 'portalspace-'));
    await mkdir(join(root, 'dats'));
    world = await openWorld(await writeDats(join(root, 'dats')));
  });
  afterAll(async () => {
    await world.dats.close();
    await rm(root, { recursive: true });
  });

  async function importFolders(folders: string[]) {
    const path = join(await scratchFolder(), 'world.import');
    const summary = await importAce({ folders, world, path });
    return { ...summary, path, file: openImport(path) };
  }
  return {
    dats: () => world.dats.path as string,
    importFolders,
    /** Each argument is one folder's files. */
    importFiles: async (...folders: Record<string, string | Uint8Array>[]) =>
      importFolders(await Promise.all(folders.map(async (files) => writeFiles(await scratchFolder(), files)))),
  };
}
