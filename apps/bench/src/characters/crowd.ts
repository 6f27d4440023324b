import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { mannequin } from '../../../../tests/animation/mannequin.ts';
import { launchBrowser } from '../../../../tests/support/launch-browser.ts';
import { openProbedPage, type ProbedFrame, watchFrames } from '../render/probed-page.ts';
import { watchRequests } from '../render/quiet.ts';
import { inScratchFolder } from '../scratch.ts';
import { startWatchedServer } from '../soak/watched-server.ts';
import { median, round } from '../statistics.ts';

const WARM_UP_FRAMES = 400;
const MEASURED_FRAMES = 400;
const QUIET_MS = 2000;
/** The nearest figure is about 6 m from the eye, and the furthest of 200 about 40 m. */
const VIEW = { eye: '0,0,3', target: '0,20,0', hud: 'off' };

export interface CrowdOptions {
  figures: number;
  quality: string;
  /** A `.glb` in place of the mannequin. */
  model?: string;
}

export interface CrowdFigures {
  figures: number;
  /** Of the median frame: all of the page's JavaScript, shadow maps included. */
  scriptMs: number;
  /** The same, for the world without the figures. */
  emptyScriptMs: number;
  /** CPU time of the page's thread for each frame: its script, and also messages and garbage collection. */
  threadMs: number;
  /** From one frame to the next. Figures further off are posed by the clock, so slow frames pose more of them. */
  frameMs: number;
  triangles: number;
  drawCalls: number;
}

const medianOf = (frames: ProbedFrame[], key: keyof ProbedFrame): number => median(frames.map((frame) => frame[key]));

async function measurePage(page: Page, fill: () => Promise<unknown>): Promise<Omit<CrowdFigures, 'figures'>> {
  const untilQuiet = watchRequests(page);
  await watchFrames(page, WARM_UP_FRAMES);
  const empty = await watchFrames(page, MEASURED_FRAMES / 2);
  await fill();
  await untilQuiet(QUIET_MS);
  await watchFrames(page, WARM_UP_FRAMES);
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const startMs = performance.now();
  const frames = await watchFrames(page, MEASURED_FRAMES);
  const { metrics } = await devTools.send('Performance.getMetrics');
  return {
    scriptMs: round(medianOf(frames, 'scriptMs')),
    emptyScriptMs: round(medianOf(empty, 'scriptMs')),
    threadMs: round((1000 * metrics.find(({ name }) => name === 'TaskDuration')!.value) / frames.length),
    frameMs: round((performance.now() - startMs) / frames.length),
    triangles: medianOf(frames, 'triangles'),
    drawCalls: medianOf(frames, 'drawCalls'),
  };
}

/** Skinned figures with a tree of three layers, from the built server in a browser. */
export function measureCrowd({ figures, quality, model }: CrowdOptions): Promise<CrowdFigures> {
  return inScratchFolder(async (folder) => {
    await cp(new URL('game', import.meta.url), folder, { recursive: true });
    await writeFile(join(folder, 'plugins/crowd/figure.glb'), await (model ? readFile(model) : mannequin()));
    const server = await startWatchedServer(folder);
    const browser = await launchBrowser();
    try {
      const page = await openProbedPage(browser, server.url, { ...VIEW, quality, renderer: 'gl' });
      const measured = await measurePage(page, () => fetch(`${server.url}plugins/crowd/figures?count=${figures}`));
      if (server.errors.length > 0) throw new Error(server.errors.join('\n'));
      const footsteps: unknown = await (await fetch(`${server.url}plugins/crowd/footsteps`)).json();
      if (footsteps === 0) throw new Error('The figures did not run their tree.');
      return { figures, ...measured };
    } finally {
      await browser.close();
      await server.stop();
    }
  });
}
