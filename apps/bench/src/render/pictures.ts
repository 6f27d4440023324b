import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeGeneratedWorld } from '@portalspace/server';
import { readWorldFile } from '@portalspace/dats/node';
import { DEFAULT_SEED, DEFAULT_SIZE } from '@portalspace/island';
import { Argument, Command } from 'commander';
import type { Browser } from 'playwright-core';
import sharp from 'sharp';
import { launchBrowser } from '../../../../tests/support/launch-browser.ts';
import { inScratchFolder } from '../scratch.ts';
import { startWatchedServer } from '../soak/watched-server.ts';
import { PATIENCE_MS, waitUntilReady } from './probed-page.ts';
import { watchRequests } from './quiet.ts';
import { showpiece } from './showpiece.ts';
import { tableauPlugin, TABLEAUX } from './tableaux.ts';
import { queryOf, VIEWPOINTS } from './viewpoints.ts';

const FOLDER = fileURLToPath(new URL('../../../../docs/images/', import.meta.url));
const VIEWS = {
  ...VIEWPOINTS,
  hero: { place: 'town', eye: [1.5, -8.5, 2.1], target: [-1, 20, 4.6], time: '10:00' },
  'two-renderers': { place: 'town', eye: [1.5, -8.5, 2.1], target: [-1, 20, 4.6], time: '10:00' },
  cast: { place: 'town', eye: [0, -7.2, 4.1], target: [0, 1.4, 0.6], time: '11:00' },
  'materials-day': { place: 'town', eye: [0.5, -5.5, 1.15], target: [0.5, -3, 0.85], time: '10:00' },
  'materials-dusk': { place: 'town', eye: [0.5, -5.5, 1.15], target: [0.5, -3, 0.85], time: '19:12' },
} satisfies Record<string, Parameters<typeof queryOf>[0]>;
type ViewName = keyof typeof VIEWS;

const QUIET_MS = 4000;
const WHOLE = { width: 1280, height: 720 };
const HALF = { width: 880, height: 600 };
type Size = typeof WHOLE;

async function screenshot(browser: Browser, url: string, query: Record<string, string>, size: Size): Promise<Buffer> {
  // Software rendering takes seconds over a large frame, so the page stays tiny until all has arrived.
  const page = await browser.newPage({ viewport: { width: 64, height: 36 } });
  page.setDefaultTimeout(PATIENCE_MS);
  const untilQuiet = watchRequests(page);
  await page.goto(`${url}?${new URLSearchParams({ quality: 'high', renderer: 'gl', ...query }).toString()}`);
  await waitUntilReady(page);
  await page.addStyleTag({ content: '#page { display: none }' });
  await untilQuiet(QUIET_MS);
  await page.setViewportSize(size);
  await page.waitForFunction(`document.querySelector('canvas').width === ${size.width / Number(query.pixel ?? 1)}`);
  await page.evaluate('void (window.requestAnimationFrame = () => 0)');
  return page.screenshot().finally(() => page.close());
}

async function takePicture(
  browser: Browser,
  url: string,
  name: ViewName,
  query: Record<string, string>,
): Promise<void> {
  const path = join(FOLDER, `${name}.webp`);
  if (name === 'two-renderers') {
    const left = await screenshot(browser, url, query, HALF);
    const right = await screenshot(browser, url, { ...query, renderer: 'cpu', pixel: '2' }, HALF);
    await sharp([left, right], { join: { across: 2 } })
      .webp({ quality: 80, smartSubsample: true })
      .toFile(path);
  } else
    await sharp(await screenshot(browser, url, query, WHOLE))
      .webp({ quality: 78 })
      .toFile(path);
  console.log(path);
}

async function takePictures(folder: string, names: ViewName[]): Promise<void> {
  const dats = join(folder, 'world');
  await writeGeneratedWorld(dats, { seed: DEFAULT_SEED, size: DEFAULT_SIZE });
  const { places } = await readWorldFile(dats);
  await mkdir(join(folder, 'plugins'));
  await writeFile(join(folder, 'plugins', 'showpiece.glb'), await showpiece());
  const browser = await launchBrowser();
  try {
    for (const name of names) {
      const view = VIEWS[name];
      await writeFile(
        join(folder, 'plugins', 'tableau.js'),
        tableauPlugin(TABLEAUX[name === 'two-renderers' ? 'hero' : name] ?? [], view.place, places),
      );
      const server = await startWatchedServer(folder, ['--dats', dats, '--public', '--bare']);
      await takePicture(browser, server.url, name, queryOf(view, places)).finally(() => server.stop());
    }
  } finally {
    await browser.close();
  }
}

export function picturesCommand(): Command {
  const all = Object.keys(VIEWS) as ViewName[];
  return new Command('pictures')
    .description("Retakes the bundled world's pictures in docs/images.")
    .addArgument(new Argument('[views...]', 'all, if none is named').choices(all))
    .action((names: ViewName[]) => inScratchFolder((folder) => takePictures(folder, names.length > 0 ? names : all)));
}
