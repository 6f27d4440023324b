import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { SavedValue } from './books.ts';
import { LASTING_WORLDS } from './deeds.ts';
import { BIN, GAME } from './node.ts';

interface Line {
  player?: number;
  name?: string;
  plugin?: string;
  key?: string;
  value?: unknown;
}

/** What the trading plugin has in the database, by way of `saves export`. */
export async function readSavedValues(databaseUrl: string, folder: string): Promise<SavedValue[]> {
  const values: SavedValue[] = [];
  for (const world of LASTING_WORLDS) {
    const file = join(folder, `${world}.jsonl`);
    const flags = ['--world', world, '--config', GAME, '--data', join(folder, 'audit'), '--database', databaseUrl];
    await promisify(execFile)(process.execPath, [BIN, 'saves', 'export', file, ...flags]);
    const lines = (await readFile(file, 'utf8'))
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line) as Line);
    const names = new Map(lines.filter(({ name }) => name).map(({ player, name }) => [player, name]));
    for (const { plugin, player, key, value } of lines)
      if (plugin?.split('/')[0] === 'trade') values.push({ world, playerName: names.get(player), key: key!, value });
  }
  return values;
}
