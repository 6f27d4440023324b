import { join } from 'node:path';
import { writeGeneratedWorld } from '@portalspace/server';
import { readWorldFile } from '@portalspace/dats/node';
import { DEFAULT_SEED, DEFAULT_SIZE } from '@portalspace/island';
import { Command, Option } from 'commander';
import type { Browser, Page } from 'playwright-core';
import { launchBrowser } from '../../../../tests/support/launch-browser.ts';
import { inScratchFolder } from '../scratch.ts';
import { startWatchedServer } from '../soak/watched-server.ts';
import { median, megabytes, round } from '../statistics.ts';
import { startCountingRelay } from './counting-relay.ts';
import { writePhotoWorld } from './photo-world.ts';
import { openProbedPage, readFrames, watchFrames } from './probed-page.ts';
import { watchRequests } from './quiet.ts';
import { queryOf, VIEWPOINTS } from './viewpoints.ts';

const WARM_UP_FRAMES = 200;
const MEASURED_FRAMES = 200;
const QUIET_MS = 2000;
const TOWN_TARGETS = { drawCalls: 300, scriptMs: 3, playableMb: { bundled: 3, photo: 5 } };

type WorldName = keyof typeof TOWN_TARGETS.playableMb;

interface Figures {
  /** The median frame's, shadow maps included. */
  drawCalls: number;
  /** In any frame, such as one that redraws the shadows of still things. */
  drawCallsMax: number;
  triangles: number;
  scriptMs: number;
  /** The median frame's script in CPU time, which other programs on the machine hardly change. */
  scriptCpuMs: number;
  /** CPU time of the page's thread for each frame: its script, and also messages, layout and garbage collection. */
  threadMs: number;
  /** Until `ready`. */
  playableMb: number;
  /** Until nothing more is fetched. */
  refinedMb: number;
}

type Row = { world: WorldName; view: string } & Figures;

async function traceFrames(browser: Browser, page: Page): Promise<number> {
  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  const { length } = await watchFrames(page, MEASURED_FRAMES);
  const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as {
    traceEvents: { name: string; tdur?: number }[];
  };
  const times = traceEvents.flatMap(({ name, tdur = 0 }) => (name === 'FireAnimationFrame' ? tdur / 1000 : []));
  // The rest are animation frames in which the page waited for the GPU, and drew nothing.
  return median(times.toSorted((a, b) => b - a).slice(0, length));
}

/** `key` is held down while the frames are timed. */
async function measure(
  browser: Browser,
  serverUrl: string,
  query: Record<string, string>,
  key?: string,
): Promise<Figures> {
  const relay = await startCountingRelay(serverUrl);
  try {
    const page = await openProbedPage(browser, relay.url, query);
    const playableMb = megabytes(relay.bytes);
    const untilQuiet = watchRequests(page);
    const first = [...(await readFrames(page)), ...(await watchFrames(page, WARM_UP_FRAMES))];
    await untilQuiet(QUIET_MS);

    if (key) await page.keyboard.down(key);
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const frames = await watchFrames(page, MEASURED_FRAMES);
    const { metrics } = await devTools.send('Performance.getMetrics');
    const scriptCpuMs = round(await traceFrames(browser, page));
    await page.close();
    return {
      drawCalls: median(frames.map(({ drawCalls }) => drawCalls)),
      drawCallsMax: Math.max(...[...first, ...frames].map(({ drawCalls }) => drawCalls)),
      triangles: median(frames.map(({ triangles }) => triangles)),
      scriptMs: round(median(frames.map(({ scriptMs }) => scriptMs))),
      scriptCpuMs,
      threadMs: round((1000 * metrics.find(({ name }) => name === 'TaskDuration')!.value) / frames.length),
      playableMb,
      refinedMb: megabytes(relay.bytes),
    };
  } finally {
    relay.close();
  }
}

async function measureWorld(browser: Browser, folder: string, world: WorldName, quality: string): Promise<Row[]> {
  const dats = join(folder, world);
  await (world === 'photo'
    ? writePhotoWorld(dats)
    : writeGeneratedWorld(dats, { seed: DEFAULT_SEED, size: DEFAULT_SIZE }));
  const { places } = await readWorldFile(dats);
  const viewpoints = Object.entries(world === 'photo' ? {} : VIEWPOINTS);
  // The player comes last, because an avatar lingers after its page has closed.
  const queries: (readonly [view: string, query: Record<string, string>, key?: string])[] = [
    ...viewpoints.map(([view, viewpoint]) => [view, queryOf(viewpoint, places)] as const),
    ['town-arrival', { name: 'Ada' }],
    ...(world === 'photo' ? [] : [['town-turning', { name: 'Bram' }, 'ArrowLeft'] as const]),
  ];
  const server = await startWatchedServer(folder, ['--dats', dats, '--data', `${dats}-data`, '--public']);
  try {
    const rows: Row[] = [];
    for (const [view, query, key] of queries) {
      rows.push({ world, view, ...(await measure(browser, server.url, { ...query, quality, renderer: 'gl' }, key)) });
      console.error(JSON.stringify(rows.at(-1)));
    }
    return rows;
  } finally {
    await server.stop();
  }
}

function missesOf({ world, view, drawCallsMax, scriptMs, playableMb }: Row): string[] {
  if (!/^town-|^inside$/.test(view)) return [];
  const checks: [what: string, value: number, target: number][] = [
    ['draw calls', drawCallsMax, TOWN_TARGETS.drawCalls],
    ['ms of JavaScript', scriptMs, TOWN_TARGETS.scriptMs],
    ['MB before it was playable', playableMb, TOWN_TARGETS.playableMb[world]],
  ];
  return checks.flatMap(([what, value, target]) =>
    value > target ? `${view} (${world}): ${value} ${what}, for a target of ${target}` : [],
  );
}

async function benchRender({ json, quality }: { json?: boolean; quality: string }): Promise<void> {
  const browser = await launchBrowser();
  const views = await inScratchFolder(async (folder) => [
    ...(await measureWorld(browser, folder, 'bundled', quality)),
    ...(await measureWorld(browser, folder, 'photo', quality)),
  ]).finally(() => browser.close());
  const misses = views.flatMap(missesOf);
  if (json) return console.log(JSON.stringify({ quality, views, misses }, undefined, 2));
  console.table(views);
  console.log(misses.join('\n') || 'The town meets its targets.');
}

export function renderCommand(): Command {
  return new Command('render')
    .description('Draw calls, triangles, JavaScript time and bytes fetched, from fixed viewpoints in a browser.')
    .option('--json', 'print JSON')
    .addOption(new Option('--quality <preset>', 'the preset').choices(['low', 'medium', 'high']).default('high'))
    .action(benchRender);
}
