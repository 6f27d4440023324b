import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { importAce, openImport } from '@portalspace/import-ace';
import { rulePlugins } from '@portalspace/rules';
import { createTestWorld } from '@portalspace/testing';
import { openWorld } from '@portalspace/dats/node';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { scratchFolder } from '../support/fixture.ts';
import { writeDats } from './dats.ts';
import { GREEN, landblock, VILLAGE, writeFiles } from './sql.ts';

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

  /** Each argument is one folder's files. */
  const importFiles = async (...folders: Record<string, string | Uint8Array>[]) =>
    importFolders(await Promise.all(folders.map(async (files) => writeFiles(await scratchFolder(), files))));

  /** Imports the village with these weenies, and with these rows in place of those of 0xA9B4. */
  async function importRows(weenies: string[], rows, links = []) {
    const patch = { 'weenies.sql': weenies.join(''), 'A9B4.sql': landblock(0xa9b4, rows, links) };
    const result = await importFiles(VILLAGE, patch);
    return { ...result, placements: await result.file.load(0xa9b4) };
  }

  /** Puts a player on the green, in a world with these placements. */
  async function enter(placements) {
    const entered = await createTestWorld({ dats: world.dats.path, plugins: rulePlugins, placements });
    onTestFinished(() => entered.close());
    const ada = await entered.join('Ada', { at: GREEN });
    await entered.tick(15);
    return { world: entered, ada, seen: (name) => [...ada.entities.values()].find((entity) => entity.name === name) };
  }

  return {
    dats: () => world.dats.path as string,
    importFolders,
    importFiles,
    importRows,
    placementsOf: async (weenies: string[], rows, links = []) => (await importRows(weenies, rows, links)).placements,
    enter,
  };
}
