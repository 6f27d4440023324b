import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createDatTerrain } from '@portalspace/dats';
import { openWorld } from '@portalspace/dats/node';
import { expect, test } from 'vitest';
import { command, serve } from '../accounts/support.ts';
import { errorsOf, PATIENCE_MS, takeScreenshot, useBrowser, waitForState } from '../support/browser.ts';
import { runCli } from '../support/cli.ts';
import { FIXTURE, scratchFolder } from '../support/fixture.ts';
import { eventually, ON_THE_GREEN, PLAIN, watchFromSpawn } from './playing.ts';

const openPage = useBrowser();
const SIZE = { width: 640, height: 300 };
const FOCAL_PIXELS = SIZE.height / 2 / Math.tan(Math.PI / 6);
/** A vertex of the terrain, north-east of the spawn point. */
const HILL = { x: 32568, y: 34704 };

/** For what needs a screenshot each time. */
const slowly = (read) => expect.poll(read, { timeout: PATIENCE_MS, interval: 750 });
const isGrass = ([red, green, blue]) => green > 140 && green > Math.max(red, blue) + 40;
const differs = (a, b) => a.some((channel, index) => Math.abs(channel - b[index]) > 12);

/** Coarse frames, since each is drawn in software. */
const prepare = (page) => page.addInitScript('devicePixelRatio = 160 / innerWidth');

async function groundAt(path: string, { x, y }) {
  const { records, region, dats } = await openWorld(path);
  const terrain = createDatTerrain(records, region);
  await terrain.load(x, y).finally(() => dats.close());
  return (terrain.groundAt(x, y) as { z: number }).z;
}

test('a hill and a door: built, seen by another, solid, kept, baked and undone', { timeout: 300_000 }, async () => {
  const data = await scratchFolder('data');
  let server = await serve({ ...ON_THE_GREEN, data });
  const { spawn } = await watchFromSpawn(server.link);
  const door = { ...spawn, y: spawn.y + 3 };
  const foot = { ...HILL, z: await groundAt(FIXTURE, HILL) };
  // Both look due north, from west of the spawn point so that the builder's panel hides nothing.
  const eye = { x: spawn.x - 3, y: spawn.y - 9, z: spawn.z + 5 };
  const view = { ...PLAIN, distance: '1', eye: `${eye.x},${eye.y},${eye.z}`, target: `${eye.x},${eye.y + 1},${eye.z}` };
  const pixelOf = ({ x, y, z }): [number, number] => [
    SIZE.width / 2 + (FOCAL_PIXELS * (x - eye.x)) / (y - eye.y),
    SIZE.height / 2 - (FOCAL_PIXELS * (z - eye.z)) / (y - eye.y),
  ];

  const bea = await openPage(server.link, {
    query: { ...view, name: 'Bea', hud: 'off' },
    width: 160,
    height: 75,
    prepare,
  });
  await waitForState(bea, 'ready');
  const colourAt = (shot, point) => shot.at(pixelOf(point)[0] / SIZE.width, pixelOf(point)[1] / SIZE.height);
  // Without the hill there is the horizon here, whose colours change from one pixel to the next.
  const showsHill = (shot) => isGrass(colourAt(shot, { ...foot, z: foot.z + 5.5 }));
  const colourOfDoorway = (shot) => colourAt(shot, { ...door, x: door.x + 0.4, z: door.z + 2.2 });
  const untouched = await takeScreenshot(bea);
  expect(showsHill(untouched)).toBe(false);
  async function beaSees() {
    const shot = await takeScreenshot(bea);
    return [showsHill(shot), differs(colourOfDoorway(shot), colourOfDoorway(untouched))];
  }

  const ada = await openPage(server.adminLink!, { query: { ...view, name: 'Ada' }, ...SIZE, prepare });
  await waitForState(ada, 'ready');
  await ada.getByRole('button', { name: 'Build' }).click();
  // In so small a window, it would take clicks that are meant for the world.
  await ada.addStyleTag({ content: '.hud { display: none }' });
  await ada.getByLabel('Search the models').fill('door');
  await ada.locator('.tile[title="door"]').click();
  await ada.locator('.tile[aria-pressed="true"] canvas').waitFor();
  await ada.mouse.click(...pixelOf(door));
  await ada.getByRole('switch', { name: 'Locked' }).click();
  await ada.getByRole('tab', { name: 'Terrain' }).click();
  await ada.getByLabel('Size').fill('0');
  await ada.getByLabel('Step').fill('10');
  // The answer comes once it is saved. A second dab would land on the plain or on the slope, whichever Ada had by then.
  const dabbed = ada.waitForResponse((response) => response.request().postData()?.includes('"dab"') ?? false);
  await Promise.all([dabbed, ada.mouse.click(...pixelOf(foot))]);
  await slowly(beaSees).toEqual([true, true]);

  const [file, baked] = [join(data, 'edits.yaml'), join(data, 'baked')];
  async function exported() {
    await command(data, 'edits', 'export', file, '--dats', FIXTURE);
    return readFile(file, 'utf8');
  }
  await server.stop('SIGKILL');
  expect(await exported()).toMatch(/vertex: \[5, 6\], height.*archetype: door.*locked: true/s);
  await command(data, 'world', 'bake', '--out', baked, '--dats', FIXTURE);
  expect((await runCli(['dat', 'check', '--dats', baked])).code).toBe(0);
  expect(await groundAt(baked, HILL)).toBeGreaterThan(foot.z + 9);

  server = await serve({ dats: FIXTURE, data, args: [...ON_THE_GREEN.args, '--port', new URL(server.url).port] });
  const walker = await (await watchFromSpawn(server.link)).find('Bea');
  await waitForState(bea, 'ready');
  await slowly(beaSees).toEqual([true, true]);

  // Bea leaves the flying camera, and walks north for as long as the test lasts.
  await bea.keyboard.press('KeyF');
  await bea.keyboard.down('KeyW');
  await eventually(() => walker.position.y).toBeGreaterThan(door.y - 0.8);
  // Ada's build mode has outlasted the restart.
  await waitForState(ada, 'ready');
  const undo = ada.getByRole('button', { name: 'Undo' });
  await eventually(() => undo.isEnabled()).toBe(true);
  const adaSeesHill = async () => showsHill(await takeScreenshot(ada));
  await slowly(adaSeesHill).toBe(true);
  await ada.keyboard.press('KeyZ');
  await slowly(adaSeesHill).toBe(false);
  const { tick } = await server.status();
  await eventually(async () => (await server.status()).tick).toBeGreaterThan(tick + 15);
  expect(walker.position.y).toBeLessThan(door.y - 0.3);

  for (let steps = 0; steps < 2; steps++) await undo.click();
  await eventually(() => walker.position.y).toBeGreaterThan(door.y + 1);
  await eventually(() => undo.isEnabled()).toBe(false);
  expect(await exported()).toBe('format: portalspace-edits\nversion: 1\n');
  expect([...errorsOf(ada), ...errorsOf(bea)].filter((error) => !/WebSocket|Failed to load/.test(error))).toEqual([]);
});

const POTIONS = `
import { definePlugin } from 'portalspace';
import { Inventory } from 'portalspace/plugins';
export default definePlugin({
  name: 'potions',
  apiVersion: 1,
  dependencies: ['inventory'],
  setup: (ctx) => void ctx.services.get(Inventory).define(ctx, { potion: { name: 'Potion' } }),
});`;

test('fields suggest and refuse, a mended value clears its error, and a prefab keeps its heading', async () => {
  const data = await scratchFolder('data');
  const plugins = await scratchFolder('plugins');
  await writeFile(join(plugins, 'potions.ts'), POTIONS);
  const server = await serve({ ...ON_THE_GREEN, data, plugins });
  const { x, y, z } = (await watchFromSpawn(server.link)).spawn;
  const view = { ...PLAIN, distance: '1', eye: `${x},${y - 9},${z + 9}`, target: `${x},${y},${z}` };
  const ada = await openPage(server.adminLink!, { query: { ...view, name: 'Ada' }, ...SIZE, prepare });
  await waitForState(ada, 'ready');
  await ada.getByRole('button', { name: 'Build' }).click();
  await ada.addStyleTag({ content: '.hud { display: none }' });
  const field = (label) => ada.getByLabel(label, { exact: true });
  async function enter(label, text) {
    await field(label).fill(text);
    await field(label).press('Enter');
  }
  async function putDown(tile, across) {
    await ada.locator(`.tile[title="${tile}"]`).click();
    await ada.locator('.tile[aria-pressed="true"]').waitFor();
    await ada.mouse.click(across, 170);
  }
  await field('Search the models').fill('chests');
  await putDown('chest', 380);
  const kinds = await field('Kind').locator('option').allTextContents();
  expect([kinds.includes('Portal'), kinds.filter((kind) => kind.includes('.'))]).toEqual([true, []]);

  const faults = () => ada.locator('.inspector .fault').allTextContents();
  await enter('Items', '2 potoins');
  await eventually(faults).toEqual(['There is no item "potoins". The nearest: potion.']);
  await field('Items').fill('2 pot');
  await ada.getByRole('option', { name: 'Potion' }).click();
  await eventually(() => field('Items').inputValue()).toBe('2 potion');
  await enter('Heading', 'west');
  await eventually(faults).toEqual(['That is not a number.']);
  await enter('Heading', '75');
  await eventually(faults).toEqual([]);

  await enter('Name of the prefab', 'Chests');
  await ada.getByRole('tab', { name: 'Place' }).click();
  await putDown('Chests', 460);
  const file = join(data, 'edits.yaml');
  await slowly(async () => {
    await command(data, 'edits', 'export', file, '--dats', FIXTURE);
    return (await readFile(file, 'utf8')).match(/position: .*heading: 75|items: "2 potion"/g);
  }).toHaveLength(5);
  expect(errorsOf(ada).filter((error) => !/Failed to load/.test(error))).toEqual([]);
});
