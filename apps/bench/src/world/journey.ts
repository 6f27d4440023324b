import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SOURCES } from '@portalspace/catalog';
import { type Bot, connect } from '@portalspace/client';
import type { Place } from '@portalspace/space';
import type { Page } from 'playwright-core';
import { launchBrowser } from '../../../../tests/support/launch-browser.ts';
import { openProbedPage, readBufferBytes, watchFrames } from '../render/probed-page.ts';
import { watchRequests } from '../render/quiet.ts';
import { startWatchedServer, type WatchedServer } from '../soak/watched-server.ts';
import { mean, megabytes, round } from '../statistics.ts';
import { createPageScales } from './page-memory.ts';
import { guidePlugin, STRIDE_METERS, STRIDES } from './route.ts';

const STRIDES_PER_READING = 10;
/** A second at each stop, or longer if the page is slow: thirteen times a runner's pace. */
const FRAMES_PER_STRIDE = 60;
const QUIET_MS = 200;
/** The last three readings may exceed the three before them by this factor. The first let caches fill. */
export const GROWTH_MAX = 1.15;

export const MEMORIES = ['serverResidentMb', 'serverLiveMb', 'pageMb', 'workerMb', 'gpuMeshesMb'] as const;

export type Memory = Record<(typeof MEMORIES)[number], number>;

/** `arrivals` counts the stops so far at which there was somewhere to stand. */
export type Reading = Memory & { km: number; arrivals: number };

/** Returns a function that collects the garbage on both sides, and gives what they then hold. */
export async function createScales(server: WatchedServer, page: Page): Promise<() => Promise<Memory>> {
  const weighPage = await createPageScales(page);
  return async () => {
    const browser = await weighPage();
    return {
      serverResidentMb: megabytes((await server.scrape()).process_resident_memory_bytes),
      serverLiveMb: megabytes(await server.weigh()),
      pageMb: megabytes(browser.page),
      workerMb: megabytes(browser.worker),
      gpuMeshesMb: megabytes(await readBufferBytes(page)),
    };
  };
}

function moveOn(guide: Bot): Promise<boolean> {
  return new Promise((resolve) => {
    const stop = guide.on('chat', ({ text }) => {
      if (!text.startsWith('journey: ')) return;
      stop();
      resolve(text.endsWith('arrived'));
    });
    guide.say('/onward');
  });
}

async function travel(server: WatchedServer, page: Page, guide: Bot): Promise<Reading[]> {
  const weigh = await createScales(server, page);
  const untilQuiet = watchRequests(page);
  const readings: Reading[] = [];
  let arrivals = 0;
  for (let stride = 0; stride <= STRIDES; stride++) {
    if (stride > 0) arrivals += Number(await moveOn(guide));
    await watchFrames(page, FRAMES_PER_STRIDE);
    await untilQuiet(QUIET_MS);
    if (stride % STRIDES_PER_READING !== 0) continue;
    readings.push({ km: (stride * STRIDE_METERS) / 1000, arrivals, ...(await weigh()) });
    console.error(JSON.stringify(readings.at(-1)));
  }
  return readings;
}

/** A player in a browser is moved from stop to stop. `args` choose the server's world. */
export async function measureJourney(folder: string, args: string[], stops: Place[]): Promise<Reading[]> {
  const plugins = join(folder, 'journey');
  await mkdir(plugins);
  await writeFile(join(plugins, 'guide.js'), guidePlugin(stops));
  const server = await startWatchedServer(folder, [...args, '--plugins', plugins]);
  try {
    const browser = await launchBrowser();
    try {
      const page = await openProbedPage(browser, server.url, { name: 'Ada', quality: 'medium' });
      const guide = await connect(server.url, { name: 'Guide' }, SOURCES);
      return await travel(server, page, guide).finally(() => guide.close());
    } finally {
      await browser.close();
    }
  } finally {
    await server.stop();
  }
}

export function growthOf(readings: Memory[], name: keyof Memory): number {
  const values = readings.map((reading) => reading[name]);
  return mean(values.slice(-3)) / mean(values.slice(-6, -3));
}

export function findGrowth(readings: Reading[]): string[] {
  return MEMORIES.flatMap((name) => {
    const factor = growthOf(readings, name);
    return factor > GROWTH_MAX ? `${name} grew ${round(factor)} times` : [];
  });
}
