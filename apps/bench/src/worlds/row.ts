import { Command, Option } from 'commander';
import { inScratchFolder } from '../scratch.ts';
import { round } from '../statistics.ts';

/** One figure of a benchmark that has parts. It meets its target if it is no higher. */
export interface Row {
  /** Its key in the JSON. */
  name: string;
  what: string;
  value: number;
  unit: 'ms' | 'MB' | 'kB' | 's' | 'times' | 'calls' | 'ticks' | 'requests';
  target?: number;
}

/** Is given an empty folder. */
export type Measure = (folder: string) => Promise<Row[]>;

const isMet = ({ value, target }: Row): boolean | undefined => (target === undefined ? undefined : value <= target);

function lineOf(row: Row): string {
  const verdict = row.target === undefined ? '' : ` (target ${round(row.target)}: ${isMet(row) ? 'met' : 'missed'})`;
  return `${row.what}: ${round(row.value)} ${row.unit}${verdict}`;
}

/** A command that runs all of the parts or some, and prints their rows and then the misses. */
export function commandOfParts(name: string, description: string, measures: Record<string, Measure>): Command {
  return new Command(name)
    .description(description)
    .addOption(new Option('--only <parts...>', 'run only these').choices(Object.keys(measures)))
    .option('--json', 'print JSON')
    .action(async ({ only = Object.keys(measures), json }: { only?: string[]; json?: boolean }) => {
      const rows: Row[] = [];
      for (const part of only) rows.push(...(await inScratchFolder(measures[part])));
      const results = rows.map((row) => ({ ...row, value: round(row.value), met: isMet(row) }));
      const misses = rows.filter((row) => isMet(row) === false).map(lineOf);
      if (json) return console.log(JSON.stringify({ rows: results, misses }, undefined, 2));
      console.log(
        [...rows.map(lineOf), '', ...(misses.length > 0 ? ['Missed:', ...misses] : ['All targets are met.'])].join(
          '\n',
        ),
      );
    });
}
