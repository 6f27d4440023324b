import { expect, onTestFinished, test } from 'vitest';
import { errorsOf, useBrowser, waitForState } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { fingersOn } from './devices.ts';
import { distance, eventually, ON_THE_GREEN, PLAIN, readOverlay, watchFromSpawn } from './playing.ts';

const openPage = useBrowser();
const COTTAGE = { x: 32529.8, y: 34664.6 };

test('an admin finds, pans, pinches, teleports, and flies from the map', async () => {
  const server = await startServer(ON_THE_GREEN);
  onTestFinished(() => server.stop());
  const askedWhile = new Set();
  const page = await openPage(server.adminLink!, {
    query: { ...PLAIN, distance: '1', name: 'Ada' },
    width: 400,
    height: 400,
    touch: true,
    async prepare(opening) {
      await opening.route('**/assets/map/tiles/**', async (route) => {
        if (askedWhile.size === 0) askedWhile.add(await opening.getAttribute('html', 'data-state'));
        await route.continue();
      });
    },
  });
  await waitForState(page, 'ready');
  const avatar = await (await watchFromSpawn(server.link)).find('Ada');
  const fingers = await fingersOn(page);
  const map = page.locator('.world-map canvas');
  const settled = (name) => page.waitForSelector(`${name} canvas[aria-busy=false]`);
  const picked = () => page.locator('.picked bdi').allTextContents();
  async function find(text) {
    await page.getByLabel('Search the map').fill(text);
    await page.keyboard.press('Enter');
  }

  await settled('.minimap');
  expect([...askedWhile]).toEqual(['ready']);
  const isRoof = await page.$eval(
    '.minimap canvas',
    (canvas: HTMLCanvasElement, [east, north]) => {
      const [x, y] = [east, -north].map((meters) => canvas.width * (0.5 + meters / 120));
      const [red, green, blue] = canvas.getContext('2d')!.getImageData(x, y, 1, 1).data;
      return red > green + 60 && blue > green;
    },
    [COTTAGE.x - avatar.position.x, COTTAGE.y - avatar.position.y],
  );
  expect(isRoof, 'the minimap has the cottage’s pink roof to the north-west').toBe(true);

  await page.keyboard.press('KeyM');
  await find('meet at 42.3n 33.7e!');
  await eventually(picked).toEqual(['42.3N, 33.7E']);
  await page.getByRole('button', { name: 'Go there' }).waitFor();
  await page.keyboard.press('ArrowUp');
  await eventually(() => page.keyboard.press('Enter').then(picked)).toEqual(['42.6N, 33.7E']);
  await settled('.world-map');

  // A hundred pixels are 70 m, and after spreading two fingers to twice their distance, 35 m.
  await fingers.press('.world-map canvas', [0, 0]);
  await fingers.press('.world-map canvas', [40, 0]);
  await fingers.drag([40, 0]);
  await fingers.lift();
  const { width, height } = (await map.boundingBox())!;
  await map.dblclick({ position: { x: width / 2 - 100, y: height / 2 - 50 } });
  await eventually(() => distance({ ...avatar.position, z: 0 }, { x: 32556 - 35, y: 34620 + 70 + 17.5 })).toBeLessThan(
    2,
  );
  expect(await map.count()).toBe(0);

  await page.locator('.minimap').tap();
  await find('32500,34600');
  await page.getByRole('button', { name: 'Look' }).tap();
  await page.getByLabel('Flying speed').fill('3');
  await page.keyboard.press('Minus');
  await eventually(() => page.locator('.fly-speed output').textContent()).toBe('590 m/s');

  // What /loc says can be selected, to copy it.
  await page.keyboard.type('/loc\n');
  await page.keyboard.press('Enter');
  await eventually(async () => {
    await page.getByText('On the map').click({ clickCount: 3 });
    return page.evaluate(() => String(getSelection()).trim());
  }).toBe('On the map: 42.7N, 33.6E');

  // A sign shows for as long as the far end of a teleport takes to load.
  const sign = page.getByText('Loading…');
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/assets/**', (route) => released.then(() => route.continue()));
  await page.getByRole('textbox', { name: 'Chat' }).fill('/tp 0x01D90100 [10 -10 0]');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Stop flying' }).press('Enter');
  await sign.waitFor();
  await waitForState(page, 'loading');
  release();
  await waitForState(page, 'ready');
  await sign.waitFor({ state: 'hidden' });
  await page.keyboard.press('F3');
  await eventually(() => readOverlay(page)).toMatchObject({
    Cell: '0x01D90100',
    'Draw calls': expect.stringMatching(/^[1-9]/),
  });
  expect(errorsOf(page)).toEqual([]);
});
