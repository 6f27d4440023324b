import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readWorldFile } from '@portalspace/dats/node';
import { DEFAULT_SEED, DEFAULT_SIZE } from '@portalspace/island';
import { writeGeneratedWorld } from '@portalspace/server';
import { Command } from 'commander';
import type { Browser, Page } from 'playwright-core';
import { buildRaster, type RasterPath } from '../../../../scripts/build-raster.ts';
import { launchBrowser } from '../../../../tests/support/launch-browser.ts';
import { inScratchFolder } from '../scratch.ts';
import { startWatchedServer } from '../soak/watched-server.ts';
import { round } from '../statistics.ts';
import { measureFillRate } from './fill-rate.ts';
import { PATIENCE_MS, waitUntilReady } from './probed-page.ts';
import { watchRequests } from './quiet.ts';
import { queryOf, VIEWPOINTS } from './viewpoints.ts';

const SIZE = { width: 640, height: 360 };
const SAME_FOR_ALL = { quality: 'low', pixel: '1', hud: 'off' };
const QUIET_MS = 1000;
/** Each stretch lasts for both. */
const WARM_UP = { frames: 10, ms: 2000 };
/** A planet goes on being made after its first picture, with no request to show it. */
const PLANET_LOADING_MS = 10_000;
const MEASURED = { frames: 20, ms: 3000 };
const TARGETS = { underSwiftShader: 8, fillOverScalar: 2 };

type Way = RasterPath | 'swiftShader';
type Row = { name: string } & Record<`${Way}Ms`, number>;

declare const shown: { frames: number };

/** Runs in the page. A frame of WebGL ends with a fence, and one of the rasteriser's with its first strip on the canvas. */
const COUNT_FRAMES = `
  globalThis.shown = { frames: 0 };
  for (const [{ prototype }, name] of [[WebGL2RenderingContext, 'fenceSync'], [CanvasRenderingContext2D, 'putImageData']]) {
    const original = prototype[name];
    prototype[name] = function (...given) {
      if (name === 'fenceSync' || given[1] === 0) shown.frames++;
      return original.apply(this, given);
    };
  }`;

/** Of all the browser's processes. */
async function cpuMsOf(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  return 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** Returns how many frames were shown meanwhile. */
async function watch(page: Page, { frames, ms }: typeof MEASURED): Promise<number> {
  await page.evaluate(() => (shown.frames = 0));
  await sleep(ms);
  await page.waitForFunction((wanted) => shown.frames >= wanted, frames, { polling: 50 });
  return page.evaluate(() => shown.frames);
}

async function measure(browser: Browser, url: string, query: Record<string, string>, way: Way): Promise<number> {
  const page = await browser.newPage({ viewport: SIZE });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.addInitScript(COUNT_FRAMES);
  if (way === 'scalar')
    await page.route('**/raster-*.wasm', async (route) => route.fulfill({ path: await buildRaster(way) }));
  const untilQuiet = watchRequests(page);
  const renderer = way === 'swiftShader' ? 'gl' : 'cpu';
  await page.goto(`${url}?${new URLSearchParams({ ...query, ...SAME_FOR_ALL, renderer }).toString()}`);
  await waitUntilReady(page);
  await untilQuiet(QUIET_MS);
  if (query.world === 'planet') await sleep(PLANET_LOADING_MS);
  await watch(page, WARM_UP);
  const before = await cpuMsOf(browser);
  const frames = await watch(page, MEASURED);
  const ms = (await cpuMsOf(browser)) - before;
  await page.close();
  return round(ms / frames);
}

async function measureViews(browser: Browser, folder: string, only: string | undefined): Promise<Row[]> {
  await writeGeneratedWorld(join(folder, 'island'), { seed: DEFAULT_SEED, size: DEFAULT_SIZE });
  const { places } = await readWorldFile(join(folder, 'island'));
  const worlds = { island: { type: 'dats', folder: 'island' }, planet: { type: 'planet', seed: 7 } };
  writeFileSync(join(folder, 'portalspace.yaml'), JSON.stringify({ worlds }));
  const server = await startWatchedServer(folder, ['--data', join(folder, 'data'), '--public']);
  try {
    const views = {
      town: queryOf(VIEWPOINTS['town-day'], places),
      room: queryOf(VIEWPOINTS.inside, places),
      dungeon: queryOf(VIEWPOINTS.dungeon, places),
      planet: { world: 'planet', time: '10:00' },
    };
    const rows: Row[] = [];
    for (const [name, query] of Object.entries(views).filter(([view]) => view === (only ?? view))) {
      const msOf = (way: Way): Promise<number> => measure(browser, server.url, query, way);
      rows.push({
        name,
        simdMs: await msOf('simd'),
        scalarMs: await msOf('scalar'),
        swiftShaderMs: await msOf('swiftShader'),
      });
      console.error(JSON.stringify(rows.at(-1)));
    }
    return rows;
  } finally {
    await server.stop();
  }
}

async function benchRaster({ json, view }: { json?: boolean; view?: string }): Promise<void> {
  const fillOf = async (path: RasterPath): Promise<number> =>
    measureFillRate(new WebAssembly.Module(readFileSync(await buildRaster(path))), SIZE);
  const megapixelsPerSecond = { simd: await fillOf('simd'), scalar: await fillOf('scalar') };
  const browser = await launchBrowser();
  const views = await inScratchFolder((folder) => measureViews(browser, folder, view)).finally(() => browser.close());
  const fillGain = megapixelsPerSecond.simd / megapixelsPerSecond.scalar;
  const misses = views
    .filter(({ simdMs, swiftShaderMs }) => swiftShaderMs / simdMs < TARGETS.underSwiftShader)
    .map(
      ({ name, simdMs, swiftShaderMs }) =>
        `${name}: ${round(swiftShaderMs / simdMs)} times less than SwiftShader, for a target of ${TARGETS.underSwiftShader}`,
    );
  if (fillGain < TARGETS.fillOverScalar)
    misses.push(`${round(fillGain)} times the scalar path's fill rate, for a target of ${TARGETS.fillOverScalar}`);
  if (json) return console.log(JSON.stringify({ views, megapixelsPerSecond, misses }, undefined, 2));
  console.table(views);
  console.log(
    `Fill rate: ${megapixelsPerSecond.simd} megapixels a second with SIMD, and ${megapixelsPerSecond.scalar} without.`,
  );
  console.log(misses.join('\n') || 'The rasteriser meets its targets.');
}

export function rasterCommand(): Command {
  return new Command('raster')
    .description("The browser's CPU time for a frame at 640×360, by the rasteriser's two paths and by SwiftShader.")
    .option('--json', 'print JSON')
    .option('--view <name>', 'only town, room, dungeon or planet')
    .action(benchRaster);
}
