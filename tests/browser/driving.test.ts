import { expect, test } from 'vitest';
import { errorsOf, useBrowser, waitForState } from '../support/browser.ts';
import { garage } from '../vehicles/garage.ts';
import { fakeGamepad, fingersOn, recordSounds } from './devices.ts';
import { eventually, PLAIN, watchFromSpawn } from './playing.ts';

const openPage = useBrowser();

test('a page fetches Jolt only to drive, and drives by keys, by touch and by gamepad', async () => {
  const server = await (await garage()).serve();
  const { find } = await watchFromSpawn(server.link);
  const fetched: string[] = [];
  async function prepare(page) {
    page.on('request', (request) => fetched.push(request.url()));
    for (const script of [fakeGamepad, recordSounds]) await page.addInitScript(script);
  }
  const query = { ...PLAIN, distance: '1', name: 'Ada' };
  const page = await openPage(server.link, { query, width: 480, height: 320, touch: true, prepare });
  await waitForState(page, 'ready');
  const ada = await find('Ada');
  const hasJolt = () => fetched.some((url) => /jolt/i.test(url));
  expect(hasJolt()).toBe(false);

  async function command(text: string) {
    await page.keyboard.press('Slash');
    await page.locator('.chat input').fill(text);
    await page.keyboard.press('Enter');
  }
  const speed = async () => Number(await page.locator('.speed b').textContent());
  await command('/drive car');
  await eventually(speed).toBe(0);
  await page.keyboard.down('KeyW');
  await eventually(speed).toBeGreaterThan(20);
  await page.keyboard.up('KeyW');
  await eventually(() => ada.position.y).toBeGreaterThan(3);
  expect(hasJolt()).toBe(true);
  expect(await page.evaluate('sounds')).toContainEqual({ loop: true, seconds: 1, audible: true });

  await page.evaluate('pad({ axes: [1, -1, 0, 0] })');
  await eventually(() => ada.position.x).toBeGreaterThan(16);
  await page.evaluate('pad({ axes: [0, 0, 0, 0] })');
  await page.locator('.prompt', { hasText: 'Get out' }).waitFor();
  await page.keyboard.press('KeyE');
  await page.locator('.speed').waitFor({ state: 'detached' });

  await command('/drive forklift');
  await page.touchscreen.tap(240, 100);
  await page.locator('.thumb button', { hasText: 'Raise' }).waitFor();
  await (await fingersOn(page)).press('.thumb button:has-text("Raise")');
  const crate = await find('Crate');
  await eventually(() => crate.position.z).toBeGreaterThan(1);
  expect(errorsOf(page)).toEqual([]);
});
