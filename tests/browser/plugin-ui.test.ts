import { copyFile, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect } from 'portalspace/client';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { errorsOf, takeScreenshot, useBrowser, waitForState } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { fakeGamepad, fingersOn, recordSounds, toneWav } from './devices.ts';
import { distance, eventually, ON_THE_GREEN, PLAIN, watchFromSpawn } from './playing.ts';

const MARKUP = '<b>bold</b><img src=x>';
const openPage = useBrowser();
let plugins, server;
beforeAll(async () => {
  plugins = await mkdtemp(join(tmpdir(), 'portalspace-'));
  await mkdir(join(plugins, 'showcase'));
  await copyFile(new URL('showcase.ts', import.meta.url), join(plugins, 'showcase/index.ts'));
  await writeFile(join(plugins, 'showcase/clang.wav'), toneWav(0.25));
});
afterAll(() => rm(plugins, { recursive: true, force: true }));

/** A server each, since an avatar lingers after its page has closed, and the plugin's things with it. */
async function serve() {
  server = await startServer({ ...ON_THE_GREEN, plugins, args: [...ON_THE_GREEN.args, '--bare'] });
  onTestFinished(() => server.stop());
}

async function play(name, options, scripts = []) {
  await serve();
  const prepare = (page) => Promise.all(scripts.map((script) => page.addInitScript(script)));
  const page = await openPage(server.link, { query: { ...PLAIN, distance: '1', name }, prepare, ...options });
  await waitForState(page, 'ready');
  const witness = await watchFromSpawn(server.link);
  const texts = (selector) => eventually(() => page.locator(selector).allTextContents());
  const expectTold = (text) => eventually(() => page.locator('.told').last().textContent()).toBe(text);
  return { page, witness, avatar: await witness.find(name), texts, expectTold };
}

async function countPixels(page, matches) {
  const { data } = await takeScreenshot(page);
  let count = 0;
  for (let i = 0; i < data.length; i += 3) if (matches(data[i], data[i + 1], data[i + 2])) count++;
  return count;
}

test('a bot sees and answers what a plugin offers', async () => {
  await serve();
  const bot = await connect(server.link, { name: 'Bot' });
  onTestFinished(() => bot.close());
  const [told, effects] = [[], []];
  bot.on('chat', ({ text }) => told.push(text));
  bot.on('effect', ({ type }) => effects.push(type));
  const shown = (kind) => bot.ui.items.find(({ type }) => type === kind);
  const act = (name, aim?) => bot.act(bot.ui.actions.find(({ label }) => label === name).id, aim);
  const smith = () => [...bot.entities.values()].find(({ look }) => look?.prompt);
  await eventually(() => bot.ui.actions).toHaveLength(2);
  await eventually(() => smith() && shown('bar')).toMatchObject({ fraction: 0.75, color: 0xc8402e });

  bot.use(smith().id);
  await eventually(() => shown('dialog')?.choices).toHaveLength(3);
  bot.answer(shown('dialog').id, shown('dialog').choices[1].id);
  act('Bag');
  await eventually(() => shown('panel')?.title).toBe('Bag');
  bot.answer(shown('panel').id, 'apple');
  bot.answer(shown('panel').id);
  act('Strike', { x: 0, y: -20, z: 0 });
  await eventually(() => told).toEqual(
    expect.arrayContaining(['answered No', 'pressed apple', 'closed the bag', 'struck elsewhere']),
  );
  await eventually(() => effects.toSorted((a, b) => a.localeCompare(b)).join()).toBe(
    'animate,floater,particles,shake,sound',
  );
  await eventually(() => [shown('panel'), shown('dialog')]).toEqual([undefined, undefined]);
  expect((await bot.complete('/enchant g')).options).toMatchObject([{ label: 'glow' }]);
  expect(() => bot.use(NaN)).toThrow('"NaN" is not a valid entityId.');
});

test('by keyboard and gamepad: everything that a plugin shows, with markup as text', async () => {
  const { page, witness, avatar, texts, expectTold } = await play('Kay', { width: 640, height: 400 }, [
    recordSounds,
    fakeGamepad,
  ]);
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const sounds = () => page.evaluate(() => window.sounds);
  const stood = { ...avatar.position };

  await texts('.item-text, .item-bar, .item-list li').toEqual([
    `Vigour ${MARKUP}`,
    `Welcome ${MARKUP}`,
    'Find the smith',
    `${MARKUP}2/5`,
  ]);
  expect(await page.getByRole('meter').getAttribute('aria-valuenow')).toBe('75');
  await texts('.plate').toEqual([`Smith ${MARKUP}`]);
  await texts('.marker:not(.beyond)').toEqual([`${MARKUP}2 m`]);
  await texts('.marker.beyond').toEqual(['Home20 m']);

  await texts('.prompt').toEqual([`ETalk ${MARKUP}`]);
  await keys('KeyE');
  await texts('.dialog .prose').toEqual([`Well? ${MARKUP}`]);
  await keys('ArrowDown', 'Enter');
  await expectTold('answered No');
  await texts('.dialog').toEqual([]);
  await keys('KeyE');
  await texts('.dialog .label').toEqual(['Yes', 'No', MARKUP]);
  await keys('Escape');
  await expectTold('answered undefined');

  await keys('KeyI');
  await texts('.panel h2').toEqual(['Bag']);
  await keys('ArrowDown');
  await texts('.hint').toEqual([`Sharp ${MARKUP}`]);
  expect(await page.locator('b, img').count()).toBe(0);
  await keys('ArrowDown', 'Enter', 'ArrowRight', 'Space');
  await expectTold('pressed map');
  await keys('Escape');
  await expectTold('closed the bag');
  expect(await page.locator('.told').allTextContents()).not.toContain('pressed key');

  // The plugin has taken F from the fly camera.
  await page.evaluate(() => {
    const note = () => (window.floated ??= document.querySelector('.floater')?.textContent);
    new MutationObserver(note).observe(document.getElementById('signs'), { childList: true, subtree: true });
  });
  await eventually(sounds).toContainEqual({ loop: true, seconds: 0.6, audible: true });
  // A sound that is slow to load is not played, so it may take a second blow.
  await eventually(() => keys('KeyF').then(sounds)).toContainEqual({ loop: false, seconds: 0.25, audible: true });
  await expectTold('struck north');
  await eventually(() => page.evaluate(() => window.floated)).toBe(MARKUP);

  const colors = {
    tint: (red, green, blue) => red > 30 && green + blue === 0,
    sparkle: (red, green, blue) => red < 90 && green > 220 && blue > 220,
    glow: (red, green, blue) => red > green + 50 && blue > green + 50,
  };
  for (const [spell, matches] of Object.entries(colors)) {
    const before = await countPixels(page, matches);
    await page.keyboard.type('/ench');
    await texts('[role=option] small').toEqual([`Changes the statue ${MARKUP}`]);
    await keys('Tab');
    await texts('[role=option] bdi').toHaveLength(3);
    await page.keyboard.type(spell[0]);
    await texts('[role=option] bdi').toEqual([spell]);
    await keys('ArrowDown', 'Enter', 'Enter');
    await eventually(() => countPixels(page, matches)).toBeGreaterThan(before + 150);
  }
  expect(distance(avatar.position, stood)).toBeLessThan(0.05);

  await keys('KeyP', 'ArrowDown', 'ArrowLeft');
  await texts('.reading').toEqual(['65%', '100%']);
  for (const [name, key] of [
    ['Strike: F', 'KeyG'],
    ['Walk back: S', 'KeyX'],
  ]) {
    await page.getByRole('button', { name }).press('Enter');
    await page.locator('.waiting').waitFor();
    await keys(key);
  }
  await texts('.action').toEqual(['IBag', 'GStrike']);
  await keys('Escape', 'KeyI');
  await texts('.panel h2').toEqual(['Bag']);

  const pad = (change) => page.evaluate((it) => window.pad(it), change);
  await pad({ tap: 13 });
  await pad({ tap: 15 });
  await pad({ tap: 0 });
  await expectTold('pressed apple');
  await pad({ tap: 1 });
  await expectTold('closed the bag');
  await texts('.action').toEqual(['RTBag', 'YStrike']);
  await pad({ tap: 2 });
  await texts('.dialog h2').toEqual(['Smith']);
  await pad({ tap: 0 });
  await expectTold('answered Yes');
  expect(distance(avatar.position, stood)).toBeLessThan(0.05);
  await pad({ axes: [0.6, 0, 0, 0] });
  await eventually(() => avatar.position.x).toBeGreaterThan(stood.x + 0.3);
  await pad({ axes: [0, 0, 0, 0] });

  await keys('KeyG');
  await expectTold('struck north');
  await page.keyboard.down('KeyX');
  await eventually(() => avatar.position.y).toBeLessThan(stood.y - 2);
  await page.keyboard.up('KeyX');
  await texts('.prompt').toEqual([]);
  expect(await page.evaluate(() => JSON.parse(localStorage.getItem('portalspace:/:settings')))).toMatchObject({
    volume: 0.65,
    keys: { back: 'KeyX' },
  });
  expect(errorsOf(page)).toEqual([]);

  await keys('KeyH');
  await page.getByRole('button', { name: 'Open a second player' }).press('Enter');
  expect((await witness.find('Kay 2')).id).not.toBe(avatar.id);
});

test('by touch, on a phone: use, answer, act, chat, walk, jump and look', async () => {
  const { page, avatar, texts, expectTold } = await play('Tam', { width: 360, height: 640, touch: true });
  const tap = (name) => page.getByRole('button', { name, exact: true }).tap();
  const fingers = await fingersOn(page);
  const stood = { ...avatar.position };

  await tap(`Talk ${MARKUP}`);
  await tap('No');
  await expectTold('answered No');
  await tap('Bag');
  await tap('Sort');
  await expectTold('pressed Sort');
  await tap('Close Bag');
  await tap('Chat');
  // The click that a tap makes comes later than the tap.
  await page.waitForSelector('.chat-field input:focus');
  await page.keyboard.type('swap\n');
  await texts('.line').toContain('Tam swap');
  expect(distance(avatar.position, stood)).toBeLessThan(0.05);

  await fingers.press('.stick', [0, 30]);
  await eventually(() => avatar.position.y).toBeLessThan(stood.y - 0.5);
  await fingers.press('.jump');
  await eventually(() => avatar.gait).toBe('air');
  await fingers.press('.action >> text=Strike');
  await expectTold('struck north');
  await fingers.lift();
  await eventually(() => avatar.gait).toBe('idle');

  await fingers.press('#world', [-170, 0]);
  await fingers.drag([340, 0]);
  await fingers.lift();
  await tap('Strike');
  await expectTold('struck elsewhere');
  expect(errorsOf(page)).toEqual([]);
});
