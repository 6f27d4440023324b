import { expect, test } from 'vitest';
import { VALLEY } from '../planet/support.ts';
import { errorsOf, useBrowser, waitForState } from '../support/browser.ts';
import { gameWith } from '../support/worlds.ts';
import { eventually, PLAIN } from './playing.ts';

const openPage = useBrowser();

test("a player finds a town on a planet's map, routes to it and bookmarks it, and no tile is fetched", async () => {
  const game = await gameWith(`terra: { type: planet, seed: 7, scenery: false, spawn: '${VALLEY.x},${VALLEY.y}' }`);
  const fetched: string[] = [];
  const page = await openPage((await game.serve()).link, {
    query: { ...PLAIN, pixel: '8', distance: '1', name: 'Ada' },
    width: 400,
    height: 400,
    prepare: async (opened) => opened.on('request', (request) => fetched.push(request.url())),
  });
  await waitForState(page, 'ready');
  await page.locator('.minimap').click();
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const picked = () => page.locator('[role=status].picked').allInnerTexts();
  async function find(text) {
    await page.getByLabel('Search the map').fill(text);
    await page.keyboard.press('Enter');
  }

  await find('40000500,7');
  await page.getByText('Past the edge of the world').waitFor();
  expect(await picked()).toEqual([]);

  await find('ÓLDWICK');
  await eventually(picked).toEqual([expect.stringMatching(/^Oldwick.*city/s)]);
  await press('Bookmark');
  await page.getByLabel("The bookmark's name").fill('Market day');
  await page.keyboard.press('Enter');
  await eventually(() => find('market day').then(picked)).toEqual([expect.stringContaining('Remove')]);
  expect(await picked()).not.toEqual([expect.stringContaining('Go there')]);
  await press('Route');
  await page.getByText(/^[\d.]+ km by road/).waitFor();

  await press('The whole world');
  await page.waitForSelector('.world-map canvas[aria-busy=false]');
  await press('Close the map');
  await eventually(() => page.locator('.minimap .way').textContent()).toMatch(/^[\d.]+ km$/);
  expect(fetched.filter((url) => url.includes('/map/tiles/'))).toEqual([]);
  expect(errorsOf(page)).toEqual([]);
});
