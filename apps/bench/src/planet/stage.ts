// A served planet with a player in a browser, whom a plugin moves about.
import { copyFile, mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createPlanet, GENERATOR_VERSION, type Planet } from '@portalspace/planet';
import type { Spot } from '@portalspace/space';
import type { Browser, Page } from 'playwright-core';
import { launchBrowser } from '../../../../tests/support/launch-browser.ts';
import { type CountingRelay, startCountingRelay } from '../render/counting-relay.ts';
import { openProbedPage, readActivity } from '../render/probed-page.ts';
import { startWatchedServer, type WatchedServer } from '../soak/watched-server.ts';

const SEED = 7;
export const PLANET_ENTRY = `{ type: planet, seed: ${SEED} }`;
/** The page looks for more to load at least this often. */
export const SETTLED_MS = 600;
export const POLL_MS = 50;

/** The bench's own, from which it chooses where to go, so that the server and the page meet each place cold. */
export const openPlanet = (): Planet => createPlanet({ type: 'planet', version: GENERATOR_VERSION, seed: SEED });

export interface Stage {
  server: WatchedServer;
  relay: CountingRelay;
  browser: Browser;
  page: Page;
  /** Calls a route of `guide.js`. */
  guide<Answer>(route: 'move' | 'wait' | 'watch' | 'rest', body?: unknown): Promise<Answer>;
}

/** A new game, with no saves. */
export async function serveWorld(parent: string, entry: string, plugin?: URL): Promise<WatchedServer> {
  const folder = await mkdtemp(join(parent, 'game-'));
  await writeFile(join(folder, 'portalspace.yaml'), `worlds:\n  terra: ${entry}\n`);
  if (plugin) {
    await mkdir(join(folder, 'plugins'));
    await copyFile(plugin, join(folder, 'plugins', 'guide.js'));
  }
  return startWatchedServer(folder, ['--public']);
}

export async function untilSettled(page: Page): Promise<void> {
  do await sleep(POLL_MS);
  while ((await readActivity(page)).idleMs < SETTLED_MS);
}

/** `work` starts as soon as the page is playable. */
export async function onStage<T>(folder: string, quality: string, work: (stage: Stage) => Promise<T>): Promise<T> {
  const server = await serveWorld(folder, PLANET_ENTRY, new URL('guide.js', import.meta.url));
  const relay = await startCountingRelay(server.url);
  async function guide<Answer>(route: string, body: unknown = {}): Promise<Answer> {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    const response = await fetch(`${server.url}plugins/guide/${route}`, request);
    if (!response.ok) throw new Error(`The guide could not ${route}: ${await response.text()}`);
    return (await response.json()) as Answer;
  }
  let browser: Browser | undefined;
  try {
    browser = await launchBrowser();
    const page = await openProbedPage(browser, relay.url, { name: 'Ada', quality });
    return await work({ server, relay, browser, page, guide });
  } finally {
    await browser?.close();
    relay.close();
    await server.stop();
  }
}

/** Resolves once the server has put the player at each stop in turn. */
export async function travel(stage: Stage, stops: Spot[]): Promise<void> {
  let hasArrived = await stage.guide<boolean>('move', stops);
  while (!hasArrived) hasArrived = await stage.guide<boolean>('wait');
}
