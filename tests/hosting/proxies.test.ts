import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { distance, eventually, ON_THE_GREEN, EXACT, watchFromSpawn } from '../browser/playing.ts';
import { errorsOf, takeScreenshot, useBrowser, waitForState } from '../support/browser.ts';
import { expected } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';
import { findFreePort, HAS_NGINX, startNginx } from './nginx.ts';
import { openRaw } from './support.ts';

const openPage = useBrowser();
const NO_NGINX = 'nginx or openssl was not found. Install them (on Debian: apt install nginx openssl).';

async function serve(...args: string[]) {
  const server = await startServer({ ...ON_THE_GREEN, args: [...ON_THE_GREEN.args, ...args] });
  onTestFinished(() => server.stop());
  return { server, ...(await watchFromSpawn(`${server.url}/?invite=${server.invite}`)) };
}

/** The page draws the ground and its player walks, with no complaint from the content security policy. */
async function expectToPlay(link: string, { spawn, find }: Awaited<ReturnType<typeof serve>>): Promise<Page> {
  const page = await openPage(link, { query: { ...EXACT, name: 'Ada', hud: 'off' }, width: 160, height: 120 });
  await waitForState(page, 'ready');
  const grass: number[] = expected('legend').terrainColours.find(({ name }) => name === 'Grassland').rgb;
  const ground = (await takeScreenshot(page)).at(0.15, 0.95);
  expect(Math.max(...ground.map((channel, index) => Math.abs(channel - grass[index])))).toBeLessThan(13);
  const walker = await find('Ada');
  await page.keyboard.down('KeyW');
  await eventually(() => distance(walker.position, spawn)).toBeGreaterThan(2);
  expect(errorsOf(page)).toEqual([]);
  return page;
}

test('the game plays through nginx, on a sub-path and over TLS, as the manual sets it up', async ({ skip }) => {
  if (!HAS_NGINX && !process.env.CI) {
    console.warn(`Skipped. ${NO_NGINX}`);
    skip(NO_NGINX);
  }
  expect(HAS_NGINX, NO_NGINX).toBe(true);
  const port = await findFreePort();
  const origin = `https://world.test:${port}`;
  const served = await serve('--url', `${origin}/world`, '--trust-proxy', 'loopback');
  const { server } = served;
  await startNginx(port, server.url);
  expect(server.link).toBe(`${origin}/world/?invite=${server.invite}`);

  // Typed by hand, a link loses its last slash.
  const page = await expectToPlay(server.link.replace('/?', '?'), served);
  expect(page.url()).toContain(`${origin}/world/?`);
  expect(server.logs()).not.toContain('--trust-proxy');
  // A proxy that rewrites Host leaves only --url to go by.
  await expect(openRaw(server, { origin })).resolves.toBeDefined();
  await expect(openRaw(server, { origin: origin.replace('https', 'http') })).rejects.toThrow('403');
});

test('the game plays on plain HTTP, where the page is no secure context', async () => {
  const served = await serve();
  const page = await expectToPlay(served.server.link.replace('127.0.0.1', 'world.test'), served);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);

  const violation = await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective));
        document.body.append(Object.assign(document.createElement('script'), { text: 'document.title = "run"' }));
      }),
  );
  expect(violation).toBe('script-src-elem');
});
