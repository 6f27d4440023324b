// How soon, and in how much memory, the built command serves a flat game to its first player.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { openSession } from '@portalspace/client';
import { median } from '../statistics.ts';
import type { Row } from './row.ts';

const BIN = resolve('bin/portalspace.mjs');
const STARTS = 5;

const residentMegabytes = (pid: number): number =>
  (Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) * 1024) / 1e6;

/** Each start has a data folder of its own, so it makes the store too. */
async function startOnce(folder: string, data: string): Promise<{ seconds: number; megabytes: number }> {
  const startMs = performance.now();
  const server = spawn(process.execPath, [BIN, 'serve', '--port', '0', '--data', data, '--log-level', 'warn'], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(server, 'close');
  try {
    const [banner] = (await Promise.race([once(server.stdout, 'data'), ended])) as unknown[];
    const link = /http\S+/.exec(String(banner))?.[0];
    if (!link) throw new Error('The server did not start.');
    const player = await openSession(link, { name: 'Ada' });
    const cost = { seconds: (performance.now() - startMs) / 1000, megabytes: residentMegabytes(server.pid!) };
    await player.close();
    return cost;
  } finally {
    server.kill();
    await ended;
  }
}

export async function measureReady(folder: string): Promise<Row[]> {
  await writeFile(join(folder, 'portalspace.yaml'), 'worlds:\n  lobby: { type: flat }\n');
  const starts: Awaited<ReturnType<typeof startOnce>>[] = [];
  for (let start = 0; start < STARTS; start++) starts.push(await startOnce(folder, `data-${start}`));
  return [
    {
      name: 'flatReady',
      what: 'A flat game has its first player after',
      value: median(starts.map(({ seconds }) => seconds)),
      unit: 's',
      target: 1,
    },
    {
      name: 'flatMemory',
      what: 'Its resident memory then',
      value: median(starts.map(({ megabytes }) => megabytes)),
      unit: 'MB',
      target: 130,
    },
  ];
}
