import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { errorsOf, useBrowser, waitForState } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { eventually, PLAIN } from './playing.ts';

const openPage = useBrowser();
let plugins;
beforeAll(async () => {
  plugins = await mkdtemp(join(tmpdir(), 'portalspace-'));
  await copyFile(new URL('crowded.ts', import.meta.url), join(plugins, 'crowded.ts'));
});
afterAll(() => rm(plugins, { recursive: true, force: true }));

/** Runs in the page. It finds what is painted by its style, so it knows nothing of how the HUD is built. */
async function findFaults({ whole, keepsAvatarClear }) {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const paints = (element) => {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    return backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none' || element.matches('p');
  };
  const painted = (parent) => [...parent.children].flatMap((child) => (paints(child) ? [child] : painted(child)));
  const shownPart = (element) => {
    const { left, right, ...height } = element.getBoundingClientRect().toJSON();
    let { top, bottom } = height;
    for (let outer = element.parentElement; !outer.matches('.hud, #signs'); outer = outer.parentElement) {
      if (getComputedStyle(outer).overflowY === 'visible') continue;
      const clip = outer.getBoundingClientRect();
      [top, bottom] = [Math.max(top, clip.top), Math.min(bottom, clip.bottom)];
    }
    return { left, top, right, bottom };
  };
  const pieces = [...painted(document.querySelector('.hud')), ...document.querySelectorAll('.marker, .plate')]
    .filter((element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true }))
    .map((element) => ({
      element,
      name: `${element.className} "${element.textContent.slice(0, 12)}"`,
      ...shownPart(element),
    }))
    .filter(({ top, bottom }) => bottom > top);
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const [middle, half] = [innerWidth / 2, 0.06 * innerHeight];
  const avatar = { left: middle - half, right: middle + half, top: 0.45 * innerHeight, bottom: 0.76 * innerHeight };

  const faults = [];
  pieces.forEach((piece, i) => {
    const { element, name, left, top, right, bottom } = piece;
    for (const other of pieces.slice(0, i)) if (meet(piece, other)) faults.push(`${name} meets ${other.name}`);
    if (!element.matches('.plate') && (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight))
      faults.push(`${name} is off the screen`);
    if (keepsAvatarClear && !element.matches('.plate, .marker:not(.beyond)') && meet(piece, avatar))
      faults.push(`${name} crosses the avatar`);
  });
  for (const selector of whole) {
    const piece = pieces.findLast(({ element }) => element.matches(selector));
    const height = piece?.element.matches('.menu')
      ? 150
      : piece?.element[/marker|minimap/.test(selector) ? 'offsetHeight' : 'scrollHeight'];
    if (!piece || piece.bottom - piece.top < height - 2) faults.push(`${selector} is cut or missing`);
  }
  return faults;
}

const PLAYING = [
  '.top-left .item-list',
  '.top-right .item-list',
  '.top .item-text',
  '.minimap',
  '.item-bar',
  '.prompt',
  '.action',
  '.marker',
];

test.each([
  { device: 'a desktop', touch: false, sizes: ['360x640', '640x360', '640x480', '800x600', '1024x768', '1280x720'] },
  { device: 'a phone', touch: true, sizes: ['360x640', '640x360', '390x844', '844x390', '768x1024'] },
])('on $device nothing covers anything, whatever is open', { timeout: 400_000 }, async ({ touch, sizes }) => {
  const server = await startServer({ plugins });
  onTestFinished(() => server.stop());
  const page = await openPage(server.link, {
    query: { ...PLAIN, distance: '1', name: 'Lay' },
    width: 640,
    height: 400,
    touch,
  });
  await waitForState(page, 'ready');
  await page.waitForSelector('.minimap');
  // Chat lines fade by the clock, which a slow machine would outrun.
  await page.addStyleTag({ content: '.line { animation-play-state: paused !important }' });
  const faults = [];
  async function check(state, whole, keepsAvatarClear = false) {
    for (const size of sizes) {
      const [width, height] = size.split('x').map(Number);
      await page.setViewportSize({ width, height });
      const found = await page.evaluate(findFaults, { whole, keepsAvatarClear });
      faults.push(...found.map((fault) => `${size}, ${state}: ${fault}`));
    }
  }
  const press = (name, key) =>
    touch ? page.getByRole('button', { name, exact: true }).first().tap() : page.keyboard.press(key);
  async function close(selector) {
    await page.locator(`${selector} .close`).dispatchEvent('click');
    await page.waitForSelector(selector, { state: 'detached' });
  }

  await press('Chat', 'Enter');
  await page.locator('.chat-field input').fill('/chatter');
  await page.keyboard.press('Enter');
  await page.getByText('Line 6').waitFor();
  await check('playing', [...PLAYING, '.line'], true);

  if (!touch) {
    await page.keyboard.press('F3');
    await check('with the overlay', ['.overlay', '.top-left .item-list']);
    await page.keyboard.press('F3');
  }

  await press('Chat', 'Enter');
  await page.locator('.chat-field input').fill('/');
  await page.waitForSelector('.suggestions');
  await check('typing', ['.chat-field input']);
  await page.keyboard.press('Escape');

  await press('Pack', 'KeyI');
  await page.waitForSelector('.panel');
  await check('with the pack', ['.panel', '.top .item-text', '.line', '.item-bar']);
  await close('.panel');

  await press('Settings', 'KeyP');
  await check('with the settings', ['.sheet', '.line']);
  await close('.sheet');

  await press('Talk to the bard', 'KeyE');
  await page.waitForSelector('.dialog');
  await check('talking', ['.dialog', '.top .item-text', '.line']);
  expect(faults).toEqual([]);

  // The arrows read through a long text before they move among its answers.
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  await page.keyboard.press('ArrowDown');
  expect(await page.locator('.dialog').evaluate(({ scrollTop, clientHeight }) => scrollTop / clientHeight)).toBeCloseTo(
    1 / 3,
    1,
  );
  for (let i = 0; i < 60 && (await focused()) !== 'Answer 20'; i++) await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await eventually(() => page.locator('.line').last().textContent()).toBe('Answer 20');

  await page.evaluate(() =>
    document.querySelectorAll('.line').forEach((line) => line.getAnimations().forEach((it) => it.finish())),
  );
  expect((await page.locator('.lines').boundingBox()).height).toBe(0);
  expect(errorsOf(page)).toEqual([]);
});
