import { existsSync } from 'node:fs';
import { copyFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openAdtTerrain } from 'portalspace/testing';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { writeGreys } from '../land/maps.ts';
import { errorsOf, takeScreenshot, useBrowser, waitForState } from '../support/browser.ts';
import { gameWith } from '../support/worlds.ts';
import { distance, eventually, EXACT, watchFromSpawn } from './playing.ts';

const openPage = useBrowser();
const REAL = fileURLToPath(new URL('../../../shared/outside-data/adt/continent4229.adt', import.meta.url));

test('a page walks a real ADT tile', async ({ skip }) => {
  skip(!existsSync(REAL), 'the real tile is not part of the repository');
  const game = await gameWith('vale: { type: adt, folder: tiles, map: Vale }');
  const tiles = join(game.folder, 'tiles');
  await mkdir(tiles);
  await copyFile(REAL, join(tiles, 'Vale_42_29.adt'));
  const server = await game.serve();
  const page = await openPage(server.link, { query: { ...EXACT, distance: '1', name: 'Ada' } });
  await waitForState(page, 'ready');
  const { spawn, find } = await watchFromSpawn(server.link);
  const ada = await find('Ada');
  await page.keyboard.down('KeyW');
  await eventually(() => distance(ada.position, spawn)).toBeGreaterThan(5);
  await page.keyboard.up('KeyW');
  const terrain = await openAdtTerrain(tiles, 'Vale');
  await terrain.load(spawn.x, spawn.y);
  await eventually(() =>
    Math.abs(ada.position.z - (terrain.groundAt(ada.position.x, ada.position.y) as any).z),
  ).toBeLessThan(0.05);
  expect(errorsOf(page)).toEqual([]);
});

test('a painted image lies on a heightmap with its top to the north', async () => {
  const game = await gameWith('hills: { type: heightmap, file: h.png, texture: t.png, size: 100, scenery: false }');
  await writeGreys(join(game.folder, 'h.png'), 3, 3, () => 0);
  const quarters = [255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 0];
  await sharp(Uint8Array.from(quarters), { raw: { width: 2, height: 2, channels: 3 } })
    .resize(400, 400, { kernel: 'nearest' })
    .toFile(join(game.folder, 't.png'));
  const query = { ...EXACT, distance: '1', hud: 'off', eye: '50,49,40', target: '50,50,0' };
  const page = await openPage((await game.serve()).link, { query });
  await waitForState(page, 'ready');
  const shot = await takeScreenshot(page);
  const seen = [0.25, 0.75].flatMap((v) => [0.25, 0.75].flatMap((u) => shot.at(u, v)));
  expect(seen).toEqual(quarters.map((value) => expect.closeTo(value, -1)));
  expect(errorsOf(page)).toEqual([]);
});
