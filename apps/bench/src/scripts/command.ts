import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { findFennel } from '@portalspace/loader';
import { Command, Option } from 'commander';
import type { CallTimes } from './calls.ts';
import { type Exported, measureExport } from './exported.ts';
import { IDLE_PLUGINS, type Living } from './living.ts';
import type { Language } from './stage.ts';

type ByLanguage<Figures> = { typescript: Figures; lua: Figures; fennel?: Figures };

interface Results {
  living?: ByLanguage<Living>;
  calls?: ByLanguage<CallTimes>;
  export?: Exported;
}

const PARTS = ['living', 'calls', 'export'];
const LIVING_ROWS: [label: string, key: keyof Living, target?: number][] = [
  ['Save to live, median ms', 'saveToLiveMs', 200],
  ['Save to live, slowest ms', 'slowestSaveMs'],
  [`${IDLE_PLUGINS} idle, % of a tick`, 'idleTickPercent', 2],
  [`${IDLE_PLUGINS} idle, process CPU ms a tick`, 'idleProcessMs'],
  [`${IDLE_PLUGINS} idle, resident MB each`, 'residentMbEach', 2],
];

async function measureApart<Figures>(part: string, language: Language): Promise<Figures> {
  const program = fileURLToPath(new URL('part.ts', import.meta.url));
  const running = promisify(execFile)(process.execPath, [...process.execArgv, '--expose-gc', program, part, language]);
  running.child.stderr!.pipe(process.stderr);
  return JSON.parse((await running).stdout) as Figures;
}

const measureBoth = async <Figures>(part: string): Promise<ByLanguage<Figures>> => ({
  typescript: await measureApart(part, 'ts'),
  lua: await measureApart(part, 'lua'),
});

function rowOf<Figures>(all: ByLanguage<Figures>, pick: (figures: Figures) => number, target?: number): object {
  const cells = Object.entries(all).map(([language, figures]) => [language, pick(figures)]);
  return { ...Object.fromEntries(cells), ...(target && { target }) } as object;
}

function show({ living, calls, export: exported }: Results): void {
  const rows: Record<string, object> = {};
  if (living) for (const [label, key, target] of LIVING_ROWS) rows[label] = rowOf(living, (one) => one[key], target);
  if (calls) {
    rows['An API call, median µs'] = rowOf(calls, ({ medianUs }) => medianUs, 2);
    for (const name of Object.keys(calls.lua.us)) rows[`${name}, µs`] = rowOf(calls, ({ us }) => us[name]);
  }
  if (living || calls) console.table(rows);
  if (exported)
    console.log(
      `The exported island is playable after ${exported.playableMb} MB in ${exported.files} files (target 6 MB).`,
    );
}

async function benchScripts({ only = PARTS, json }: { only?: string[]; json?: boolean }): Promise<void> {
  const results: Results = {};
  if (only.includes('living')) {
    results.living = await measureBoth('living');
    if (await findFennel(undefined)) results.living.fennel = await measureApart('living', 'fnl');
  }
  if (only.includes('calls')) results.calls = await measureBoth('calls');
  if (only.includes('export')) results.export = await measureExport();
  if (json) console.log(JSON.stringify(results, undefined, 2));
  else show(results);
}

export function scriptsCommand(): Command {
  return new Command('scripts')
    .description(
      'Lua beside TypeScript: save to live, idle plugins and API calls. Also the size of the exported island.',
    )
    .addOption(new Option('--only <parts...>', 'the parts to run').choices(PARTS))
    .option('--json', 'print JSON')
    .action(benchScripts);
}
