import { Command, Option } from 'commander';
import { inScratchFolder } from '../scratch.ts';
import { round } from '../statistics.ts';
import { measureInstances } from './instances.ts';
import { measureLevelDownload } from './level-download.ts';
import { measureReady } from './ready.ts';
import type { Measure, Row } from './row.ts';

const MEASURES: Record<string, Measure> = {
  instances: measureInstances,
  level: measureLevelDownload,
  ready: measureReady,
};

const isMet = ({ value, target }: Row): boolean | undefined => (target === undefined ? undefined : value <= target);

function lineOf(row: Row): string {
  const verdict = row.target === undefined ? '' : ` (target ${round(row.target)}: ${isMet(row) ? 'met' : 'missed'})`;
  return `${row.what}: ${round(row.value)} ${row.unit}${verdict}`;
}

export function worldsCommand(): Command {
  return new Command('worlds')
    .description("What a game's worlds and instances cost, against their targets.")
    .addOption(new Option('--only <parts...>', 'run only these').choices(Object.keys(MEASURES)))
    .option('--json', 'print JSON')
    .action(async ({ only = Object.keys(MEASURES), json }: { only?: string[]; json?: boolean }) => {
      const rows: Row[] = [];
      for (const part of only) rows.push(...(await inScratchFolder(MEASURES[part])));
      const results = rows.map((row) => ({ ...row, value: round(row.value), met: isMet(row) }));
      console.log(json ? JSON.stringify({ rows: results }, undefined, 2) : rows.map(lineOf).join('\n'));
    });
}
