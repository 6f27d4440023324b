import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { type Bot, connect } from '@portalspace/client';
import { readWorldFile } from '@portalspace/dat-files';
import { headingOf, type Place } from '@portalspace/world';
import { Argument, Command } from 'commander';
import type { Browser } from 'playwright-core';
import sharp from 'sharp';
import { launchBrowser } from '../../../../tests/support/launch-browser.ts';
import { inScratchFolder } from '../scratch.ts';
import { startWatchedServer } from '../soak/watched-server.ts';
import { PATIENCE_MS, waitUntilReady } from './probed-page.ts';
import { watchRequests } from './quiet.ts';
import { queryOf, VIEWPOINTS } from './viewpoints.ts';

const FOLDER = fileURLToPath(new URL('../../../../docs/images/', import.meta.url));
const VIEWS = {
  ...VIEWPOINTS,
  hero: { place: 'town', eye: [1.5, -8.5, 2.1], target: [-1.5, 20, 6.3], time: '10:00' },
} satisfies Record<string, Parameters<typeof queryOf>[0]>;
type ViewName = keyof typeof VIEWS;

/** Who stands in the hero picture: metres east and north of the spawn point, and their heading. */
const CAST: Record<string, [east: number, north: number, heading: number]> = {
  Ada: [-1.2, -3, 140],
  Bram: [0.6, -1.2, 185],
  Cleo: [2.7, -2.8, 225],
  Dov: [-4.5, 3, 120],
  Esme: [5.5, 4, 250],
};
const WALK_POLLS_MAX = 500;
const QUIET_MS = 4000;

async function enter(url: string, name: string, spawn: Place): Promise<Bot> {
  const [east, north, heading] = CAST[name];
  const bot = await connect(url, { name });
  for (let poll = 0; poll < WALK_POLLS_MAX; poll++) {
    const [x, y] = [spawn.x + east - bot.me.position.x, spawn.y + north - bot.me.position.y];
    if (Math.hypot(x, y) < 0.15) break;
    bot.setInput({ forward: Math.min(1, Math.hypot(x, y) / 2), heading: headingOf(x, y) });
    await sleep(30);
  }
  bot.setInput({ heading });
  return bot;
}

async function takePicture(
  browser: Browser,
  url: string,
  name: ViewName,
  query: Record<string, string>,
): Promise<void> {
  // Software rendering takes seconds over a large frame, so the page stays tiny until all has arrived.
  const page = await browser.newPage({ viewport: { width: 64, height: 36 } });
  page.setDefaultTimeout(PATIENCE_MS);
  const untilQuiet = watchRequests(page);
  await page.goto(`${url}?${new URLSearchParams({ ...query, quality: 'high' }).toString()}`);
  await waitUntilReady(page);
  await page.addStyleTag({ content: '#page { display: none }' });
  await untilQuiet(QUIET_MS);
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.waitForFunction("document.querySelector('canvas').width === 1280");
  await page.evaluate('void (window.requestAnimationFrame = () => 0)');
  const path = join(FOLDER, `${name}.webp`);
  await sharp(await page.screenshot())
    .webp({ quality: 78 })
    .toFile(path);
  await page.close();
  console.log(path);
}

async function takePictures(folder: string, names: ViewName[]): Promise<void> {
  const server = await startWatchedServer(folder);
  const browser = await launchBrowser();
  try {
    const { places } = await readWorldFile(join(folder, 'data', 'world'));
    for (const name of names) {
      const cast = Object.keys(name === 'hero' ? CAST : {});
      const bots: Bot[] = [];
      for (const player of cast) bots.push(await enter(server.url, player, places.get('town')!));
      await takePicture(browser, server.url, name, queryOf(VIEWS[name], places));
      await Promise.all(bots.map((bot) => bot.close()));
    }
  } finally {
    await browser.close();
    await server.stop();
  }
}

export function picturesCommand(): Command {
  const all = Object.keys(VIEWS) as ViewName[];
  return new Command('pictures')
    .description("Retakes the bundled world's pictures in docs/images.")
    .addArgument(new Argument('[views...]', 'all, if none is named').choices(all))
    .action((names: ViewName[]) => inScratchFolder((folder) => takePictures(folder, names.length > 0 ? names : all)));
}
