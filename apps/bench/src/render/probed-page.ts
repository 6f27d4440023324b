import { fileURLToPath } from 'node:url';
import type { Browser, Page } from 'playwright-core';

export interface ProbedFrame {
  drawCalls: number;
  triangles: number;
  /** From the start of the animation frame to its last WebGL call, by the clock. */
  scriptMs: number;
}

/** What `page-probe.js` keeps in the page. */
interface Probe {
  /** Up to 1,000 in which something was drawn. */
  frames: ProbedFrame[];
  /** Vertices and indices on the GPU. */
  bufferBytes: number;
  /** How many its workers have in hand, and when that last changed. */
  jobs: { open: number; changedMs: number };
}

declare const probe: Probe;

/** Only catches hangs. */
export const PATIENCE_MS = 600_000;

/** It looks every 10 ms, since a page that has become playable goes on at once to fetch finer detail. */
export async function waitUntilReady(page: Page): Promise<void> {
  const isSettled = `['ready', 'error'].includes(document.documentElement.dataset.state)`;
  await page.waitForFunction(isSettled, undefined, { polling: 10 });
  if ((await page.getAttribute('html', 'data-state')) === 'error') throw new Error(await page.innerText('body'));
}

/** A 16:9 page with an empty cache, once it is ready. Its size changes nothing that it counts or fetches. */
export async function openProbedPage(browser: Browser, url: string, query: Record<string, string>): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 320, height: 180 } });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.addInitScript({ path: fileURLToPath(new URL('page-probe.js', import.meta.url)) });
  await page.goto(`${url}?${new URLSearchParams({ renderer: 'gl', ...query }).toString()}`);
  await waitUntilReady(page);
  return page;
}

/** Those since the page opened, or since the last `watchFrames` began. */
export const readFrames = (page: Page): Promise<ProbedFrame[]> => page.evaluate(() => probe.frames);

/** Waits for so many more frames. */
export async function watchFrames(page: Page, count: number): Promise<ProbedFrame[]> {
  await page.evaluate(() => (probe.frames = []));
  await page.waitForFunction((wanted) => probe.frames.length >= wanted, count, { polling: 250 });
  return readFrames(page);
}

export const readBufferBytes = (page: Page): Promise<number> => page.evaluate(() => probe.bufferBytes);

/** For how long its workers have had nothing to do, and whether it can be played. */
export const readActivity = (page: Page): Promise<{ idleMs: number; isReady: boolean }> =>
  page.evaluate(`({
    idleMs: probe.jobs.open > 0 ? 0 : performance.now() - probe.jobs.changedMs,
    isReady: document.documentElement.dataset.state === 'ready',
  })`);
