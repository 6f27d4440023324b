import { afterAll, beforeAll, expect, test } from 'vitest';
import { errorsOf, useBrowser, waitForState } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { eventually, ON_THE_GREEN, PLAIN } from './playing.ts';

const openPage = useBrowser();
let server;
beforeAll(async () => {
  server = await startServer({ ...ON_THE_GREEN, args: [...ON_THE_GREEN.args, '--bare'] });
});
afterAll(() => server.stop());

async function play(name, query = {}) {
  const page = await openPage(server.link, {
    query: { ...PLAIN, distance: '1', name, ...query },
    width: 360,
    height: 400,
  });
  await waitForState(page, 'ready');
  return { page, button: (label) => page.getByRole('button', { name: label, exact: true }) };
}

test('what the player chooses outlasts a reload of a link that said otherwise', async () => {
  const { page, button } = await play('Quin', { eye: '32543,34650,60', target: '32543,34660,56' });
  await page.keyboard.press('KeyF');
  await page.keyboard.press('KeyP');
  await button('auto').click();
  await button('0.6 km').click();
  await page.reload();
  await waitForState(page, 'ready');
  expect(await page.locator('.fly-speed').count()).toBe(0);
  await page.keyboard.press('KeyP');
  await eventually(() => page.locator('[aria-pressed=true]').allTextContents()).toEqual(['auto', '8-bit', '0.6 km']);
});

test('a player is told what a new key was taken from, and a double click binds nothing', async () => {
  const { page, button } = await play('Kit');
  const note = () => eventually(() => page.locator('.key-note').allTextContents());
  await page.keyboard.press('KeyP');
  await button('Use: E').dblclick();
  await button('Use: Press a key…').waitFor();
  await page.keyboard.press('KeyM');
  await note().toEqual(['M was the key for “Map”, which now has no key.']);
  await button('Map: None').click();
  await page.waitForSelector('.waiting');
  await page.keyboard.press('KeyW');
  await note().toEqual(['W was the key for “Walk forward”, which is now on ↑.']);
  await button('Map: W').click();
  await page.waitForSelector('.waiting');
  await page.keyboard.press('ControlLeft');
  await note().toEqual(['That key belongs to the browser. Choose another.']);
  await button('Map: W').click();
  await page.locator('.waiting').click();
  await button('Map: Click').waitFor();
  expect(errorsOf(page)).toEqual([]);
});

test("the keys that end an input method's composition, as Safari sends them, act in no field", async () => {
  const { page } = await play('Mei');
  async function compose(field) {
    await field.fill('你好');
    for (const key of ['Enter', 'Escape']) await field.dispatchEvent('keydown', { key, code: key, keyCode: 229 });
    expect(await field.evaluate((input) => [input.value, input === document.activeElement])).toEqual(['你好', true]);
  }
  await page.keyboard.press('Enter');
  await compose(page.getByLabel('Chat'));
  await page.keyboard.press('Enter');
  await eventually(() => page.locator('.line').allTextContents()).toContain('Mei 你好');
  await page.keyboard.press('KeyM');
  await compose(page.locator('.search input'));
});
