import { openSession } from '@portalspace/client';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { errorsOf, takeScreenshot, useBrowser, waitForState } from '../support/browser.ts';
import { changedFixture } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';
import { cameraOf, distance, eventually, ON_THE_GREEN, PLAIN, readOverlay, watchFromSpawn } from './playing.ts';
import { startProxy } from './proxy.ts';

const openPage = useBrowser();
const INVITE = 'open-sesame';
const options = { ...ON_THE_GREEN, args: [...ON_THE_GREEN.args, '--invite', INVITE] };
let server;
beforeAll(async () => {
  server = await startServer(options);
});
afterAll(() => server.stop());

async function join(name, { link = server.link, prepare } = {}) {
  const page = await openPage(link, { query: { ...PLAIN, name }, prepare });
  await waitForState(page, 'ready');
  const witness = await watchFromSpawn(server.link);
  return { page, witness, avatar: await witness.find(name) };
}

async function joinWithoutBrowser(name) {
  const session = await openSession(server.link, { name, predict: false });
  onTestFinished(() => session.close());
  return session;
}

const isPointerLocked = (page) => page.evaluate(() => document.pointerLockElement !== null);

describe('the way in', () => {
  test('a mistake in the link is named, as text', async () => {
    const page = await openPage(server.link, { query: { eye: '<i>here</i>', target: '1,2,3' } });
    await waitForState(page, 'error');
    expect(await page.getByRole('alert').innerText()).toMatch(/eye must be .*"<i>here<\/i>"/);
  });

  test('asks for a name and then an invite; a reload is the same player and another tab is not', async () => {
    const page = await openPage(server.url, { query: PLAIN });
    const answer = async (label, text) => {
      await page.getByLabel(label).fill(text);
      await page.keyboard.press('Enter');
    };
    await answer('What shall we call you?', 'Ines');
    await answer('Your invite code', 'a guess');
    await page.locator('#invite[aria-invalid="true"]').waitFor();
    await answer('Your invite code', server.link);
    await waitForState(page, 'ready');
    const witness = await watchFromSpawn(server.link);
    const { id } = await witness.find('Ines');

    await page.reload();
    await waitForState(page, 'ready');
    const tab = await openPage(server.link, { query: PLAIN, beside: page });
    expect(await tab.getByLabel('What shall we call you?').inputValue()).toBe('Ines');
    await tab.keyboard.type('Jo\n');
    expect((await witness.find('Jo')).id).not.toBe(id);
    expect(witness.named('Ines').map((entity) => entity.id)).toEqual([id]);
    expect(await page.getAttribute('html', 'data-state')).toBe('ready');
  });

  test('a viewpoint alone spectates, finds its room, and with hud=off shows only the world', async () => {
    const inRoomA = { eye: '32528.5014,34668.11,57.1', target: '32527.7489,34670.1774,57.1' };
    const page = await openPage(server.link, { query: { ...PLAIN, ...inRoomA, hud: 'off' } });
    await waitForState(page, 'ready');
    const [red, green, blue] = (await takeScreenshot(page)).at(0.5, 0.5);
    expect([red > 200, green < 50, blue < 50]).toEqual([true, true, true]);
    expect(await page.innerText('body')).toBe('');
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  });
});

test('the cameras: follow, orbit, fly and back', async () => {
  const { page, avatar } = await join('Cam');
  const stood = { ...avatar.position };
  const cameraMeters = async () => distance(await cameraOf(page), stood);
  await page.keyboard.press('F3');
  expect(await readOverlay(page)).toMatchObject({
    'Round trip': expect.stringMatching(/^[\d,]+ ms$/),
    'Draw calls': expect.stringMatching(/^[1-9]/),
    Cell: expect.stringMatching(/^0xA9B400/),
  });
  expect(await cameraMeters()).toBeLessThan(6);

  await page.keyboard.press('KeyO');
  await eventually(cameraMeters).toBeGreaterThan(15);
  const beforeDrag = await cameraOf(page);
  await page.mouse.move(300, 100);
  await page.mouse.down();
  await page.mouse.move(200, 200);
  await page.mouse.up();
  await eventually(async () => distance(await cameraOf(page), beforeDrag)).toBeGreaterThan(5);
  await page.mouse.wheel(0, 400);
  await eventually(cameraMeters).toBeGreaterThan(30);

  await page.keyboard.press('KeyF');
  await eventually(() => isPointerLocked(page)).toBe(true);
  const { z } = await cameraOf(page);
  await page.keyboard.down('Space');
  await page.keyboard.down('KeyD');
  await eventually(async () => (await cameraOf(page)).z).toBeGreaterThan(z + 3);
  await page.keyboard.up('Space');
  await page.keyboard.up('KeyD');
  await page.keyboard.press('Escape');
  await eventually(cameraMeters).toBeLessThan(6);
  await eventually(() => isPointerLocked(page)).toBe(false);
  expect(distance(avatar.position, stood)).toBeLessThan(0.05);

  await page.keyboard.press('KeyH');
  await page.getByRole('button', { name: 'Copy a link' }).click();
  const { searchParams } = new URL(await page.getByLabel('Link to this view').inputValue());
  expect([...searchParams.keys()]).toEqual(['eye', 'target', 'invite']);
  expect(errorsOf(page)).toEqual([]);
});

test('markup in names and chat stays text, and typing or a shortcut never moves the avatar', async () => {
  const { page, avatar } = await join('Tess');
  const stood = { ...avatar.position };
  const other = await joinWithoutBrowser('<b>Max</b>');
  const heard = [];
  other.on('chat', (line) => heard.push(line));

  other.say('<img src=x> &amp;');
  await eventually(() => page.locator('.line').allTextContents()).toContain('<b>Max</b> <img src=x> &amp;');
  await eventually(() => page.locator('.plate').allTextContents()).toContain('<b>Max</b>');
  expect(await page.locator('b, img').count()).toBe(0);

  await page.keyboard.press('Alt+KeyW', { delay: 100 });
  await page.keyboard.press('Enter');
  await page.keyboard.type('wf a h?\n', { delay: 60 });
  await eventually(() => heard).toContainEqual({ from: 'Tess', text: 'wf a h?' });
  expect(distance(avatar.position, stood)).toBeLessThan(0.05);
  expect(await page.locator('input, .help').count()).toBe(0);
});

test('losing focus releases the keys, and a hidden tab rests and then catches up', async () => {
  const { page, avatar } = await join('Hal');
  // A headless browser never hides a page or takes its focus, so these send the events that it would.
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);

  await page.keyboard.down('KeyS');
  await eventually(() => avatar.gait).toBe('walk');
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await eventually(() => avatar.gait).toBe('idle');

  await page.keyboard.down('KeyW');
  await eventually(() => avatar.gait).toBe('walk');
  await setHidden(true);
  await eventually(() => avatar.gait).toBe('idle');
  (await joinWithoutBrowser('Newcomer')).say('anyone here?');
  await eventually(() => page.locator('.line').allTextContents()).toContain('Newcomer anyone here?');
  await setHidden(false);
  await page.keyboard.press('KeyO');
  await eventually(() => page.locator('.plate').allTextContents()).toContain('Newcomer');
  expect([avatar.gait, await page.getAttribute('html', 'data-state')]).toEqual(['idle', 'ready']);
});

test('under a sub-path, a dropped link comes back as the same, single avatar, until another tab takes it', async () => {
  const proxy = await startProxy(server.link);
  const requested = [];
  const prepare = (page) => page.on('request', (request) => requested.push(request.url()));
  const { page, avatar, witness } = await join('Rhea', { link: proxy.link, prepare });
  expect(requested.filter((url) => !url.startsWith(new URL('.', proxy.link).href))).toEqual([]);
  proxy.cut();
  await waitForState(page, 'reconnecting');
  expect(await page.getByRole('alert').innerText()).toMatch(/Reconnecting/);
  proxy.mend();
  await waitForState(page, 'ready');

  const stood = { ...avatar.position };
  await page.keyboard.down('ArrowUp');
  await eventually(() => distance(avatar.position, stood)).toBeGreaterThan(0.5);
  expect(witness.named('Rhea').map(({ id }) => id)).toEqual([avatar.id]);

  await openPage(proxy.link, { query: { ...PLAIN, name: 'Rhea' }, beside: page });
  await waitForState(page, 'error');
  expect(await page.getByRole('button').innerText()).toBe('Come back');
});

test('reloads by itself when the server comes back with other dats', async () => {
  const other = await startServer({ ...options, dats: await changedFixture(({ cell }) => cell.delete(0xa9b4fffe)) });
  onTestFinished(() => other.stop());
  const proxy = await startProxy(server.link);
  const { page } = await join('Wanda', { link: proxy.link });
  const reloaded = page.waitForEvent('load');
  proxy.cut();
  proxy.mend(other.link);
  await reloaded;
  await waitForState(page, 'ready');
  expect(await other.status()).toMatchObject({ players: 1 });
});
