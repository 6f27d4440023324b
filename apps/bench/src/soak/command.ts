import { setMaxListeners } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startTicker } from '@portalspace/client';
import { createRandom } from '@portalspace/space';
import { Command, InvalidArgumentError } from 'commander';
import { mean, round } from '../statistics.ts';
import { runVisitor, type Town } from './visitor.ts';
import { type Scrape, startWatchedServer, type WatchedServer } from './watched-server.ts';

const BOTS = 200;
const WINDOWS = 10;
const SECONDS = { min: 20, max: 86_400 };
const SCRAPES_PER_WINDOW_MAX = 60;
/** The last three windows may exceed the three before them by this factor. The first four let caches fill. */
const GROWTH_MAX = { residentMb: 1.15, liveMb: 1.1, cpuMsPerTick: 1.3 };

type Window = Record<'second' | 'players' | 'ticksPerSecond' | 'tickMs' | keyof typeof GROWTH_MAX, number>;

async function watchWindow(server: WatchedServer, seconds: number): Promise<Omit<Window, 'second'>> {
  const startMs = performance.now();
  const scrapes: Scrape[] = [await server.scrape()];
  while (performance.now() - startMs < 1000 * seconds) {
    await sleep(1000 * Math.max(1, seconds / SCRAPES_PER_WINDOW_MAX));
    scrapes.push(await server.scrape());
  }
  const all = (name: string): number[] => scrapes.map((scrape) => scrape[name]);
  const rise = (name: string): number => scrapes.at(-1)![name] - scrapes[0][name];
  const ticks = rise('portalspace_tick_seconds_count');
  return {
    players: Math.round(mean(all('portalspace_players'))),
    ticksPerSecond: round((1000 * ticks) / (performance.now() - startMs)),
    tickMs: round((1000 * rise('portalspace_tick_seconds_sum')) / ticks),
    cpuMsPerTick: round((1000 * rise('process_cpu_seconds_total')) / ticks),
    residentMb: round(mean(all('process_resident_memory_bytes')) / 1e6),
    liveMb: round((await server.weigh()) / 1e6),
  };
}

function findGrowth(windows: Window[]): string[] {
  return Object.entries(GROWTH_MAX).flatMap(([name, factorMax]) => {
    const values = windows.map((window) => window[name as keyof Window]);
    const factor = mean(values.slice(-3)) / mean(values.slice(-6, -3));
    return factor > factorMax ? [`${name} grew ${round(factor)} times`] : [];
  });
}

async function soak(server: WatchedServer, seconds: number): Promise<{ windows: Window[]; town: Town }> {
  const end = new AbortController();
  setMaxListeners(BOTS, end.signal);
  const town: Town = {
    url: server.url,
    random: createRandom(1),
    steps: new Set(),
    endings: {},
    faults: [],
    over: end.signal,
  };
  const stopTicker = startTicker((dueMs) => dueMs.forEach(() => town.steps.forEach((step) => step())));
  const visitors = Array.from({ length: BOTS }, (_, number) =>
    runVisitor(town, number).catch((error: unknown) => town.faults.push(String(error))),
  );
  const windows: Window[] = [];
  try {
    for (let done = 1; done <= WINDOWS; done++) {
      windows.push({ second: (done * seconds) / WINDOWS, ...(await watchWindow(server, seconds / WINDOWS)) });
      console.error(JSON.stringify(windows.at(-1)));
    }
  } finally {
    end.abort();
    await Promise.all(visitors);
    stopTicker();
  }
  return { windows, town };
}

async function benchSoak({ json, seconds }: { json?: boolean; seconds: number }): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'portalspace-soak-'));
  try {
    const server = await startWatchedServer(folder);
    const { windows, town } = await soak(server, seconds).finally(() => server.stop());
    const faults = town.faults.map((fault) => `a well-behaved bot met with: ${fault}`);
    const problems = [...findGrowth(windows), ...new Set(faults), ...server.errors];
    if (problems.length > 0) process.exitCode = 1;
    if (json) return console.log(JSON.stringify({ windows, endings: town.endings, problems }, undefined, 2));
    console.table(windows);
    console.table(town.endings);
    console.log(problems.join('\n') || 'Memory and tick time were level, and no well-behaved bot was turned away.');
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function parseSeconds(text: string): number {
  if (Number(text) >= SECONDS.min && Number(text) <= SECONDS.max) return Number(text);
  throw new InvalidArgumentError(`Give a number from ${SECONDS.min} to ${SECONDS.max}.`);
}

export function soakCommand(): Command {
  return new Command('soak')
    .description(`Memory and tick time while ${BOTS} bots join, leave, stall and misbehave.`)
    .option('--json', 'print JSON')
    .option('--seconds <number>', 'how long', parseSeconds, 600)
    .action(benchSoak);
}
