import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ASSETS_PATH, isTile, MAP_PATH, tileMeters, tilePath } from '@portalspace/protocol';
import { writeGeneratedWorld } from '@portalspace/server';
import { parsePlace, type Place } from '@portalspace/space';
import { MAP_BOUNDS } from '@portalspace/dats';
import { readWorldFile } from '@portalspace/dats/node';
import { DEFAULT_SEED, SIZE_MAX } from '@portalspace/island';
import { Command } from 'commander';
import { inScratchFolder } from './scratch.ts';
import { startWatchedServer, type WatchedServer } from './soak/watched-server.ts';
import { megabytes, round } from './statistics.ts';

/** As the page. */
const REQUESTS_AT_ONCE = 3;
const PROBE_EVERY_MS = 20;

function tilesAround({ x, y }: Place, level: number, across: number, down: number): string[] {
  const first = (meters: number, count: number): number => Math.round(meters / tileMeters(level) - count / 2);
  const tiles = Array.from({ length: across * down }, (_, i) => ({
    level,
    x: first(x, across) + (i % across),
    y: first(y, down) + Math.floor(i / across),
  }));
  return tiles.filter((tile) => isTile(tile, MAP_BOUNDS)).map(tilePath);
}

/** In the order in which a newcomer would ask. A screen of 1280 × 720 takes 6 × 4 tiles. */
function viewsAt(spawn: Place): Record<string, string[]> {
  const middle = { x: tileMeters(9), y: tileMeters(9) };
  return {
    'the minimap': tilesAround(spawn, 2, 2, 2),
    'the places': [`${MAP_PATH}/overview`],
    'the map as it opens': tilesAround(spawn, 4, 5, 3),
    'the whole world': tilesAround(middle, 8, 4, 4),
    'the whole world again': tilesAround(middle, 8, 4, 4),
    'a region': tilesAround(spawn, 6, 6, 4),
    'the town': tilesAround(spawn, 0, 6, 4),
  };
}

/** Meanwhile it asks for the status, which is answered on the tick's thread. */
async function measure(server: WatchedServer, paths: string[]): Promise<Record<string, number>> {
  const before = await server.scrape();
  const startedMs = performance.now();
  const waiting = [...paths];
  let [bytes, unfinished, slowestStatusMs] = [0, paths.length, 0];
  async function fetchSome(): Promise<void> {
    for (let path; (path = waiting.shift()); unfinished--) {
      const response = await fetch(`${server.url}${ASSETS_PATH}/${path}`);
      if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
      await response.arrayBuffer();
      bytes += Number(response.headers.get('content-length'));
    }
  }
  async function probe(): Promise<void> {
    do {
      const askedMs = performance.now();
      await (await fetch(`${server.url}api/status`)).json();
      slowestStatusMs = Math.max(slowestStatusMs, performance.now() - askedMs);
      await sleep(PROBE_EVERY_MS);
    } while (isBusy());
  }
  const isBusy = (): boolean => unfinished > 0;
  await Promise.all([probe(), ...Array.from({ length: REQUESTS_AT_ONCE }, fetchSome)]);
  const seconds = round((performance.now() - startedMs) / 1000);
  const after = await server.scrape();
  return {
    requests: paths.length,
    kB: Math.round(bytes / 1000),
    seconds,
    cpuSeconds: round(after.process_cpu_seconds_total - before.process_cpu_seconds_total),
    slowestStatusMs: Math.round(slowestStatusMs),
    residentMb: Math.round(megabytes(after.process_resident_memory_bytes)),
  };
}

async function benchMap(folder: string, given: string | undefined): Promise<void> {
  const dats = given ?? join(folder, 'world');
  if (!given) await writeGeneratedWorld(dats, { seed: DEFAULT_SEED, size: SIZE_MAX });
  const { spawn = parsePlace('42.1N, 33.6E')! } = await readWorldFile(dats);
  const server = await startWatchedServer(folder, ['--dats', dats, '--public', '--bare']);
  try {
    const rows: Record<string, object> = { 'before any map': await measure(server, []) };
    for (const [name, paths] of Object.entries(viewsAt(spawn))) rows[name] = await measure(server, paths);
    console.table(rows);
  } finally {
    await server.stop();
  }
}

export function mapCommand(): Command {
  return new Command('map')
    .description("What a newcomer's maps cost a fresh server of a 255 × 255 world, and its uplink.")
    .option('--dats <dir>', 'use these dats instead of generating a world', (path) => resolve(path))
    .action(({ dats }: { dats?: string }) => inScratchFolder((folder) => benchMap(folder, dats)));
}
