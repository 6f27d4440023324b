import { spawnSync } from 'node:child_process';
import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseRecord, recordTypeOf, writeDat, writeRecord } from '@portalspace/dat';
import { landblockOf, LANDBLOCKS_PER_SIDE, terrainRecordId } from '@portalspace/dats';
import { DAT_FILE_NAMES } from '@portalspace/dats/node';
import { DEFAULT_SEED, DEFAULT_SIZE, generateWorld } from '@portalspace/island';
import { Command, Option } from 'commander';
import { inScratchFolder } from '../scratch.ts';
import { writeSql } from './sql.ts';

const BIN = fileURLToPath(new URL('measured-bin.mjs', import.meta.url));
/** Of the size that is asked for. */
const SHARES = [0.25, 0.5, 1];
const MB = 1e6;

/** The bundled world's records, with ground in every landblock. Resolves with the ids of its Setups. */
async function writeDats(folder: string): Promise<number[]> {
  const { portal, cell } = generateWorld({ seed: DEFAULT_SEED, size: DEFAULT_SIZE });
  const ground = parseRecord('LandBlock', [...cell].find(([id]) => recordTypeOf('cell', id) === 'LandBlock')![1]);
  const everywhere = new Map<number, Uint8Array>();
  for (let i = 0; i < LANDBLOCKS_PER_SIDE ** 2; i++) {
    const id = terrainRecordId(landblockOf(i % LANDBLOCKS_PER_SIDE, Math.floor(i / LANDBLOCKS_PER_SIDE)));
    everywhere.set(id, writeRecord('LandBlock', { ...ground, id, hasInfo: false }));
  }
  await mkdir(folder);
  await writeFile(join(folder, DAT_FILE_NAMES.portal), writeDat('portal', portal));
  await writeFile(join(folder, DAT_FILE_NAMES.cell), writeDat('cell', everywhere));
  return [...portal.keys()].filter((id) => recordTypeOf('portal', id) === 'Setup');
}

async function measure(folder: string, share: number, dats: string, models: number[]): Promise<object> {
  const { folders, files, bytes, placements } = writeSql(folder, share, models);
  const args = [BIN, 'import', 'ace', ...folders, '--dats', dats, '--data', join(folder, 'data'), '--json'];
  const startMs = performance.now();
  const { status, output } = spawnSync(process.execPath, args, {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
  });
  const seconds = (performance.now() - startMs) / 1000;
  const [, stdout, stderr, usage] = output as string[];
  if (status !== 0 || (JSON.parse(stdout) as { placements: number }).placements !== placements)
    throw new Error(`The import did not bring ${placements} placements: ${stdout}${stderr}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(usage) as NodeJS.ResourceUsage;
  const imports = join(folder, 'data', 'imports');
  return {
    placements,
    files,
    sqlMB: Math.round(bytes / MB),
    seconds: Number(seconds.toFixed(1)),
    cpuSeconds: Number(((userCPUTime + systemCPUTime) / 1e6).toFixed(1)),
    microsecondsPerPlacement: Math.round((1e6 * seconds) / placements),
    peakMB: Math.round((1024 * maxRSS) / MB),
    savedMB: Math.round((await stat(join(imports, (await readdir(imports))[0]))).size / MB),
  };
}

async function benchImport({ json, size }: { json?: boolean; size: number }): Promise<void> {
  const runs: object[] = [];
  await inScratchFolder(async (scratch) => {
    const dats = join(scratch, 'dats');
    const models = await writeDats(dats);
    for (const share of SHARES)
      runs.push(await inScratchFolder((folder) => measure(folder, share * size, dats, models)));
  });
  if (json) console.log(JSON.stringify({ runs }, undefined, 2));
  else console.table(runs);
}

export function importCommand(): Command {
  return new Command('import')
    .description(
      "Time and memory of `import ace`, on generated SQL of a quarter, a half and all of the real world's size.",
    )
    .addOption(new Option('--size <share>', 'of the real world').argParser(Number).default(1))
    .option('--json', 'print JSON')
    .action(benchImport);
}
