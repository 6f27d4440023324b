import { basename } from 'node:path';
import { createScriptRunner, SqlError, type TableReader } from '@portalspace/ace';
import { Refusal } from '@portalspace/common';
import { emoteTables } from './emotes.ts';
import { Events } from './events.ts';
import { createFileReader } from './files.ts';
import { Houses } from './houses.ts';
import { Landblocks } from './landblocks.ts';
import { type Weenie, weenieTables } from './weenies.ts';

/** What we use of ACE's world database, as it stands after the last file. */
export interface Database {
  weenies: Map<number, Weenie>;
  landblocks: Landblocks;
  events: Events;
  houses: Houses;
  /** By name in lower case. Each names a portal, whose destination is the place. */
  towns: Map<string, { name: string; weenie: number }>;
  /** The files with a statement that could not be applied. */
  filesWithSkips: Set<string>;
}

function townTable(towns: Database['towns']): TableReader {
  return {
    insert(row) {
      const name = row.text('name').trim();
      towns.set(name.toLowerCase(), { name, weenie: row.id('weenie_class_id') });
    },
    delete(condition) {
      if (!condition) towns.clear();
      else if (condition.column !== 'name') return false;
      for (const name of condition?.values ?? []) towns.delete(String(name).trim().toLowerCase());
      return true;
    },
  };
}

/** Applies the files in order, holding one at a time. */
export function readDatabase(paths: string[], onProgress: (fraction: number) => void): Database {
  const database: Database = {
    weenies: new Map(),
    landblocks: new Landblocks(),
    events: new Events(Date.now() / 1000),
    houses: new Houses(),
    towns: new Map(),
    filesWithSkips: new Set(),
  };
  const { weenies, landblocks, events, houses, towns, filesWithSkips } = database;
  const readBytes = createFileReader();
  let current = '';
  const run = createScriptRunner({
    tables: new Map([
      ...weenieTables(weenies),
      ...emoteTables(weenies),
      ...landblocks.tables,
      ['event', events.table],
      ['house_portal', houses.table],
      ['points_of_interest', townTable(towns)],
    ]),
    onSkipped: () => filesWithSkips.add(current),
  });
  for (const [index, path] of paths.entries()) {
    onProgress(index / paths.length);
    current = path;
    landblocks.startFile(basename(path));
    try {
      run(readBytes(path));
    } catch (error) {
      if (!(error instanceof SqlError)) throw error;
      throw new Refusal(`${path}:${error.line}: ${error.message}. Nothing was imported. Correct or remove the file.`);
    }
  }
  return database;
}
