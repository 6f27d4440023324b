import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { digestPlanet } from '../planet/digest.ts';
import { VALLEY } from '../planet/support.ts';
import { errorsOf, takeScreenshot, useBrowser, waitForState } from '../support/browser.ts';
import { gameWith } from '../support/worlds.ts';
import { distance, eventually, PLAIN, watchFromSpawn } from './playing.ts';

const openPage = useBrowser();

test('Chromium makes the same land, roads and towns as Node, to the bit', async () => {
  const entryPoints = [fileURLToPath(new URL('../planet/digest.ts', import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, globalName: 'made', write: false });
  const page = await openPage('about:blank');
  await page.addScriptTag({ content: outputFiles[0].text });
  for (const seed of [7, 2024])
    expect(await page.evaluate(`made.digestPlanet(${seed})`)).toEqual(await digestPlanet(seed));
});

test("a page draws a planet with a plugin's rule, fetches no land, and walks on it", async () => {
  const game = await gameWith(`terra: { type: planet, seed: 7, scenery: false, spawn: '${VALLEY.x},${VALLEY.y}' }`);
  const plugins = join(game.folder, 'plugins');
  await mkdir(plugins);
  await writeFile(
    join(plugins, 'orchard.lua'),
    `return { name = "orchard", apiVersion = 1, setup = function(ctx)
      ctx.land.add("cherries", { model = "plant:cherry", every = 20 })
      ctx.land.add("chests", { model = "bundled:chest", every = 40 })
    end }`,
  );
  const server = await game.serve('--plugins', plugins);
  const fetched: string[] = [];
  const page = await openPage(server.link, {
    query: { ...PLAIN, distance: '1', name: 'Ada', hud: 'off' },
    prepare: async (opened) => opened.on('request', (request) => fetched.push(request.url())),
  });
  await waitForState(page, 'ready');
  const shot = await takeScreenshot(page);
  const pixels = Array.from({ length: 1600 }, (_, at) =>
    shot.at(((at % 40) + 0.5) / 40, (Math.floor(at / 40) + 0.5) / 40),
  );
  expect(pixels.filter(([red, green, blue]) => green > 1.2 * red && green > 1.4 * blue).length).toBeGreaterThan(400);
  expect(pixels.filter(([red, green, blue]) => red > 190 && red > blue && blue > green).length).toBeGreaterThan(20);

  const { spawn, find } = await watchFromSpawn(server.link);
  const ada = await find('Ada');
  await page.keyboard.down('KeyW');
  await eventually(() => distance(ada.position, spawn)).toBeGreaterThan(3);
  expect(fetched.filter((url) => url.includes('/files/'))).toEqual([]);
  expect(errorsOf(page)).toEqual([]);
});
