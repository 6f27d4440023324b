import { openSession } from '@portalspace/client';
import { BUNDLED_WARDROBE, OUTFIT_SLOTS } from '@portalspace/space';
import { expect, onTestFinished, test } from 'vitest';
import { FREE, vrmOf } from '../outfits/figures.ts';
import { errorsOf, useBrowser, waitForState } from '../support/browser.ts';
import { gameWith } from '../support/worlds.ts';
import { fakeGamepad } from './devices.ts';
import { eventually, PLAIN } from './playing.ts';

const openPage = useBrowser();
const [A, B, MENU, DOWN, RIGHT] = [0, 1, 9, 13, 15];

/** How many of a canvas's pixels are mostly of one channel: 0 is red, 1 green. */
const countOf = (page, selector: string, channel: number) =>
  page.$eval(
    selector,
    (canvas, most) => {
      const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d')!;
      pen.drawImage(canvas, 0, 0);
      const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
      return data.filter(
        (level, at) => at % 4 === most && [0, 1, 2].every((i) => i === most || level > 2.5 * data[at - most + i] + 20),
      ).length;
    },
    channel,
  );

test('the character screen loads when opened, shows what is tried on, and works by keys, pad and touch', async () => {
  const server = await (await gameWith('lobby: { type: flat }')).serve('--bare', '--avatar-uploads');
  const watcher = await openSession(server.link, { predict: false });
  onTestFinished(() => watcher.close());
  const seen = () => [...watcher.entities.values()].find(({ name }) => name === 'Ada');
  const wornIn = (slot) => BUNDLED_WARDROBE[slot][seen()?.look?.outfit?.garb?.[OUTFIT_SLOTS.indexOf(slot)] - 1];
  const fetched: string[] = [];
  const page = await openPage(server.link, {
    query: { ...PLAIN, renderer: 'cpu', distance: '1', name: 'Ada' },
    width: 340,
    height: 520,
    touch: true,
    prepare: async (opened) => {
      opened.context().on('request', (request) => fetched.push(request.url()));
      await opened.addInitScript(fakeGamepad);
    },
  });
  await waitForState(page, 'ready');
  const button = (name: string) => page.getByRole('button', { name, exact: true }).first();
  const focused = () => page.evaluate(() => document.activeElement!.textContent);
  const isFetched = () => fetched.some((url) => /\/(screen|figure)-[\w-]{8}\.js/.test(url));
  expect(isFetched()).toBe(false);

  await page.keyboard.press('KeyK');
  await button('Body').waitFor();
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  expect(await focused()).toBe('Top');
  await page.keyboard.press('Enter');
  await button('Gown').tap();
  await eventually(() => page.getAttribute('.turntable canvas', 'aria-busy')).toBe('false');
  const before = await countOf(page, '.turntable canvas', 0);
  await button('Red').tap();
  await eventually(() => countOf(page, '.turntable canvas', 0)).toBeGreaterThan(before + 500);
  await eventually(() => countOf(page, '[title=Gown] canvas', 0)).toBeGreaterThan(1000);
  expect([isFetched(), seen()!.look]).toEqual([true, undefined]);
  await button('Wear this').tap();
  await eventually(() => wornIn('top')).toBe('gown');

  const pad = (tap: number) => page.evaluate((index) => window.pad({ tap: index }), tap);
  await pad(MENU);
  await eventually(() => pad(DOWN).then(focused)).toBe('Change how you look');
  await pad(A);
  await button('Body').waitFor();
  for (const tap of [DOWN, DOWN, DOWN, RIGHT, A]) await pad(tap);
  expect([await focused(), await button('Slender').getAttribute('aria-pressed')]).toEqual(['Slender', 'true']);
  await pad(B);
  expect([await page.locator('.character').count(), wornIn('body')]).toEqual([0, 'classic']);
  expect(errorsOf(page)).toEqual([]);

  await page.keyboard.press('KeyK');
  const choose = async (meta) =>
    page.setInputFiles('input[type=file]', {
      name: 'me.vrm',
      mimeType: 'model/vrm',
      buffer: Buffer.from(await vrmOf(meta)),
    });
  await choose({});
  await page.getByRole('alert').getByText('its licence lets only its author').waitFor();
  await choose({ ...FREE, name: '<img src=x>' });
  await eventually(() => button('<img src=x>').getAttribute('aria-pressed')).toBe('true');
  await eventually(() => countOf(page, '.turntable canvas', 1)).toBeGreaterThan(300);
  await button('Wear this').tap();
  await eventually(() => seen()!.model).toMatch(/^upload:/);
  expect(await page.locator('img[src=x]').count()).toBe(0);
  expect(errorsOf(page).filter((error) => !error.includes('status of 400'))).toEqual([]);
});
