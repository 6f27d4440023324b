import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { createDatSource } from '@portalspace/dats';
import { DAT_FILE_NAMES, openWorld, type OpenWorld, readWorldFile } from '@portalspace/dats/node';
import { DEFAULT_SEED, DEFAULT_SIZE, SIZE_MAX } from '@portalspace/island';
import { loadChunkContents } from '@portalspace/runtime';
import { writeGeneratedWorld } from '@portalspace/server';
import { chunkAt, type Place } from '@portalspace/space';
import { Command } from 'commander';
import { inScratchFolder } from '../scratch.ts';
import { startWatchedServer } from '../soak/watched-server.ts';
import { median, megabytes, quantile, round } from '../statistics.ts';
import { findGrowth, measureJourney } from './journey.ts';
import { planRoute } from './route.ts';

const STARTS = 5;
const TARGETS = { startFactor: 1.5, residentMb: 250 };

interface Generated {
  size: number;
  generateSeconds: number;
  datsMb: number;
}

interface Start {
  /** From launching the process to its link, by the clock. */
  startMs: number;
  residentMb: number;
}

const datsOf = (folder: string, size: number): string => join(folder, `world-${size}`);

function argsFor(folder: string, size: number): string[] {
  return ['--dats', datsOf(folder, size), '--data', join(folder, `data-${size}`), '--public'];
}

async function generate(folder: string, size: number): Promise<Generated> {
  const startedMs = performance.now();
  await writeGeneratedWorld(datsOf(folder, size), { seed: DEFAULT_SEED, size });
  const generateSeconds = round((performance.now() - startedMs) / 1000);
  const [portal, cell] = await Promise.all(
    [DAT_FILE_NAMES.portal, DAT_FILE_NAMES.cell].map((name) => stat(join(datsOf(folder, size), name))),
  );
  return { size, generateSeconds, datsMb: megabytes(portal.size + cell.size) };
}

async function startOnce(folder: string, size: number): Promise<Start> {
  const startedMs = performance.now();
  const server = await startWatchedServer(folder, argsFor(folder, size));
  const startMs = Math.round(performance.now() - startedMs);
  const scrape = await server.scrape().finally(() => server.stop());
  return {
    startMs,
    residentMb: megabytes(scrape.process_resident_memory_bytes),
  };
}

/** The worlds take turns, so that a change in the machine's load falls on both. */
async function measureStarts(folder: string, worlds: Generated[]): Promise<(Generated & Start)[]> {
  const starts = worlds.map((): Start[] => []);
  for (let turn = 0; turn < STARTS; turn++) {
    for (const [i, { size }] of worlds.entries()) starts[i].push(await startOnce(folder, size));
  }
  return worlds.map((world, i) => {
    const middle = (name: keyof Start): number => median(starts[i].map((start) => start[name]));
    return { ...world, startMs: middle('startMs'), residentMb: middle('residentMb') };
  });
}

/** Reading, parsing, scenery and collision: all that the server does for a landblock. The town's comes first. */
async function measureLoads(world: OpenWorld, route: Place[]): Promise<Record<string, number>> {
  const source = createDatSource(world.records, world.region);
  const landblocks = new Set(route.map(({ x, y }) => chunkAt(x, y)));
  const times: number[] = [];
  for (const id of landblocks) {
    const startedMs = performance.now();
    await loadChunkContents({ source }, id);
    times.push(performance.now() - startedMs);
  }
  const [townMs, ...country] = times.map(round);
  return { townMs, others: country.length, medianMs: median(country), p95Ms: quantile(country, 0.95) };
}

async function benchWorld(folder: string, json: boolean | undefined): Promise<void> {
  const worlds = await measureStarts(folder, [await generate(folder, DEFAULT_SIZE), await generate(folder, SIZE_MAX)]);
  const spawn = (await readWorldFile(datsOf(folder, SIZE_MAX))).spawn!;
  const world = await openWorld(datsOf(folder, SIZE_MAX));
  const stops = await planRoute(world, spawn);
  const loads = await measureLoads(world, [spawn, ...stops]).finally(() => world.dats.close());
  console.error(JSON.stringify({ worlds, loads }));
  const journey = await measureJourney(folder, argsFor(folder, SIZE_MAX), stops);

  const [small, full] = worlds;
  const startFactor = round(full.startMs / small.startMs);
  const residentMb = Math.max(full.residentMb, ...journey.map(({ serverResidentMb }) => serverResidentMb));
  const misses = [
    ...(startFactor > TARGETS.startFactor ? [`start-up took ${startFactor} times as long as the small world's`] : []),
    ...(residentMb > TARGETS.residentMb ? [`the server held ${residentMb} MB`] : []),
    ...findGrowth(journey),
  ];
  if (json) return console.log(JSON.stringify({ worlds, startFactor, loads, journey, misses }, undefined, 2));
  for (const table of [worlds, [loads], journey]) console.table(table);
  console.log(misses.join('\n') || 'The full world meets its targets.');
}

export function worldCommand(): Command {
  return new Command('world')
    .description('Start-up, memory and landblock loads on a 255 × 255 world, and memory over a 10 km journey.')
    .option('--json', 'print JSON')
    .action(({ json }: { json?: boolean }) => inScratchFolder((folder) => benchWorld(folder, json)));
}
