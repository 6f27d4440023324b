import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { errorsOf, takeScreenshot, useBrowser, waitForState } from '../support/browser.ts';
import { expected } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';
import { eventually, ON_THE_GREEN } from './playing.ts';

const GREENS = ['#0f380f', '#306230', '#8bac0f', '#9bbc0f'];
const PLUGIN = `export default { name: 'handheld', apiVersion: 1, setup(ctx) {
  ctx.events.on('playerJoined', (player) => {
    if (player.name.startsWith('Green')) ctx.ui.setView(player, { renderer: 'cpu', palette: ${JSON.stringify(GREENS)} });
    if (player.name === 'Smooth') ctx.ui.setView(player, { renderer: 'gl' });
  });
} };`;

const openPage = useBrowser();
let server;
let folder;
beforeAll(async () => {
  const plugins = (folder = await mkdtemp(join(tmpdir(), 'plugins-')));
  await writeFile(join(plugins, 'handheld.ts'), PLUGIN);
  server = await startServer({ ...ON_THE_GREEN, plugins, args: [...ON_THE_GREEN.args, '--bare'] });
});
afterAll(() => server.stop().then(() => rm(folder, { recursive: true })));

async function open(query, more = {}) {
  const page = await openPage(server.link, { query: { renderer: 'auto', distance: '1', ...query }, ...more });
  await waitForState(page, 'ready');
  return page;
}

const rendererOf = (page) => eventually(() => page.getAttribute('html', 'data-renderer'));

async function colorsOn(page) {
  const { data } = await takeScreenshot(page);
  return new Set(Buffer.from(data).toString('hex').match(/.{6}/g));
}

test('an emulated device gets the rasteriser, and several workers draw what one does', async () => {
  const { eye, target, cell } = expected('views').views.find(({ name }) => name.includes('down the cellar ramp'));
  const view = { eye: eye.join(), target: target.join(), cell, shading: 'flat', hud: 'off' };
  const pictures = [];
  for (const cores of [1, 4]) {
    const prepare = (page) =>
      page.addInitScript(`Object.defineProperty(navigator, 'hardwareConcurrency', { value: ${cores} })`);
    const page = await open(view, { prepare });
    await rendererOf(page).toBe('cpu');
    pictures.push({ workers: page.workers().length, data: Buffer.from((await takeScreenshot(page)).data) });
    expect(errorsOf(page)).toEqual([]);
  }
  expect(pictures[1].workers - pictures[0].workers).toBe(2);
  expect(pictures[1].data.equals(pictures[0].data)).toBe(true);
});

test('a game chooses the renderer and its palette', async () => {
  const page = await open({ name: 'Green', hud: 'off' });
  await eventually(async () => [...(await colorsOn(page))].map((color) => `#${color}`).toSorted()).toEqual(GREENS);
});

test("a player's choice comes before the game's, at once and after a reload", async () => {
  const page = await open({ name: 'Smooth' }, { width: 360, height: 500 });
  await rendererOf(page).toBe('gl');
  const choose = (name) => page.getByRole('button', { name, exact: true }).click();
  await page.keyboard.press('KeyP');
  for (const [look, renderer] of [
    ['8-bit', 'cpu'],
    ['automatic', 'gl'],
    ['8-bit', 'cpu'],
  ]) {
    await choose(look);
    await rendererOf(page).toBe(renderer);
    expect(await page.locator('canvas.cover').isVisible()).toBe(renderer === 'cpu');
  }
  await page.reload();
  await waitForState(page, 'ready');
  await rendererOf(page).toBe('cpu');
  expect(errorsOf(page)).toEqual([]);
});

test('a browser whose WebGL fails to start gets the rasteriser, whatever the link asks for', async () => {
  const failOnTheWorld = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...given) {
      return kind === 'webgl2' && this.isConnected ? null : getContext.call(this, kind, ...given);
    };
  };
  const page = await open(
    { name: 'Una', renderer: 'gl', hud: 'off' },
    { prepare: (opened) => opened.addInitScript(failOnTheWorld) },
  );
  await rendererOf(page).toBe('cpu');
  await eventually(async () => (await colorsOn(page)).size).toBeGreaterThan(60);
  expect((await colorsOn(page)).size).toBeLessThanOrEqual(256);
});

test('a page that cannot fetch the rasteriser draws with WebGL', async () => {
  const page = await open(
    { name: 'Vic', renderer: 'cpu' },
    { prepare: (opened) => opened.route('**/raster-*.wasm', (route) => route.abort()) },
  );
  expect(await page.getAttribute('html', 'data-renderer')).toBe('gl');
});
