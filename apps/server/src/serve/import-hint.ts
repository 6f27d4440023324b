import { basename, resolve } from 'node:path';
import type { Settings } from './settings.ts';

function quoteForShell(path: string): string {
  if (/^[\w./:-]+$/.test(path)) return path;
  return process.platform === 'win32' ? `"${path}"` : `'${path.replaceAll("'", String.raw`'\''`)}'`;
}

/** For someone who has started on their own dats, and finds the towns empty. */
export function importHint({
  world: { entry },
  data,
  database,
}: Pick<Settings, 'world' | 'data' | 'database'>): string[] {
  if (entry.type !== 'dats') return [];
  const repositories = ['ACE-World-16PY', 'ACE-World-16PY-Patches'];
  const bin = basename(process.argv[1]) === 'cli.mjs' ? 'node scripts/cli.mjs' : 'portalspace';
  const [datsPath, dataPath] = [entry.folder, data].map((path) => quoteForShell(resolve(path)));
  return [
    '',
    "The dats hold no doors, people or portals. To bring in those of Asheron's Call, run these while the server goes on:",
    ...repositories.map((name) => `  git clone --depth 1 https://github.com/ACEmulator/${name}`),
    `  ${bin} import ace ${repositories.join(' ')} --dats ${datsPath} --data ${dataPath}${database ? ' --database URL' : ''}`,
  ];
}
