// Firefox at its strictest. Resisting fingerprinting, it allows the least that WebGL may, and scrambles canvases.
import sharp from 'sharp';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { withQuery } from '../support/browser.ts';
import { expected, FIXTURE } from '../support/fixture.ts';
import { findFirefox, launchFirefox, NO_FIREFOX, openInFirefox } from '../support/launch-firefox.ts';
import { largestDifference } from '../support/pixels.ts';
import { startServer } from '../support/server.ts';
import { drawThriftily } from '../support/thrift.ts';
import { distance, eventually, ON_THE_GREEN, watchFromSpawn } from './playing.ts';

let launching;
beforeEach(({ skip }) => {
  if (findFirefox()) return;
  if (process.env.CI) throw new Error(NO_FIREFOX);
  console.warn(`Skipped. ${NO_FIREFOX}`);
  skip(NO_FIREFOX);
});
afterAll(async () => (await launching)?.close());

async function open(serverOptions, query, size?) {
  const server = await startServer(serverOptions);
  onTestFinished(() => server.stop());
  const browser = await (launching ??= launchFirefox({ 'privacy.resistFingerprinting': true }));
  const opened = await openInFirefox(browser, withQuery(server.link, query), { ...size, prepare: drawThriftily });
  onTestFinished(() => opened.page.close());
  return { server, ...opened };
}

async function colorsOf(page) {
  await page.evaluate('setDrawing(true)');
  const picture = await page.screenshot();
  await page.evaluate('setDrawing(false)');
  const { data, info } = await sharp(picture).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  return (u, v) => {
    const start = 3 * (Math.floor(v * info.height) * info.width + Math.floor(u * info.width));
    return [...data.subarray(start, start + 3)];
  };
}

test('shows the textures as they are stored', async () => {
  const [{ samples, eye, target }] = expected('views').views;
  const query = { eye: eye.join(), target: target.join(), hud: 'off', shading: 'flat' };
  const { page, errors } = await open({ dats: FIXTURE }, query);
  const at = await colorsOf(page);
  const known = samples.filter(({ rgb }) => rgb);
  expect(known.length).toBeGreaterThan(0);
  expect(known.filter(({ u, v, rgb }) => largestDifference(rgb, at(u, v)) > 12)).toEqual([]);
  expect(errors).toEqual([]);
});

test('a player walks in sunlight at the highest quality', async () => {
  const { server, page, errors } = await open(
    ON_THE_GREEN,
    { name: 'Fox', quality: 'high', time: '12:00', hud: 'off' },
    { width: 160, height: 120 },
  );
  const canvas = `document.getElementById('world').getContext('webgl2')`;
  expect(await page.evaluate(`${canvas}.getParameter(WebGL2RenderingContext.MAX_VARYING_VECTORS)`)).toBe(8);
  expect(await page.evaluate(`${canvas}.getError()`)).toBe(0);
  const [red, green, blue] = (await colorsOf(page))(0.25, 0.7);
  expect(green).toBeGreaterThan(Math.max(red, blue, 60));

  const { spawn, find } = await watchFromSpawn(server.link);
  const fox = await find('Fox');
  await page.keyboard.down('w');
  await eventually(() => distance(fox.position, spawn)).toBeGreaterThan(2);
  expect(errors).toEqual([]);
});
