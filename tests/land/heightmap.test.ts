import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openEntry } from '@portalspace/catalog/node';
import { chunkAt, createSourceTerrain } from '@portalspace/space';
import { definePlugin } from 'portalspace';
import { createTestWorld } from 'portalspace/testing';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/fixture.ts';
import { greysFile, writeGreys } from './maps.ts';

const rough = (x: number, y: number) => (x * 7919 + y * 104_729 + x * y * 31) % 65_536;

async function heightsOf(entry) {
  const opened = await openEntry({ type: 'heightmap', ...entry });
  const chunks = createSourceTerrain(opened.source);
  return async (x: number, y: number) => {
    await chunks.load(x, y);
    return [chunks, opened.terrain!].map((terrain) => terrain.groundAt(x, y)).map((it) => (it.ok ? it.z : it.code));
  };
}

async function worldOf(entry, setup = (_ctx) => {}) {
  const plugins = [definePlugin({ name: 'probe', apiVersion: 1, setup })];
  const world = await createTestWorld({ world: { type: 'heightmap', ...entry }, plugins });
  onTestFinished(() => world.close());
  return world;
}

test.each([
  [37, 23, 1000],
  [2, 2, 5000],
  [130, 130, 10],
])('each of %i × %i pixels over %i m has all 16 bits of its height', async (width, height, size) => {
  const ask = await heightsOf({ file: await greysFile(width, height, rough), size, heights: [-20, 100] });
  let worst = 0;
  for (let column = 0; column < width; column++) {
    for (let row = 0; row < height; row++) {
      const found = await ask((size * column) / (width - 1), (size * row) / (height - 1));
      for (const z of found) worst = Math.max(worst, Math.abs(Number(z) + 20 - (120 * rough(column, row)) / 65_535));
    }
  }
  expect(worst).toBeLessThan(1e-4);
  expect((await ask(size + 0.01, 1))[1]).toBe('out_of_bounds');
});

const GREYS = sharp(Uint8Array.of(0, 51, 102, 255), { raw: { width: 2, height: 2, channels: 1 } });

test.each([
  ['grey', GREYS.clone().toColourspace('b-w').png()],
  ['RGB', GREYS.clone().toColourspace('srgb').png()],
  ['RGB with alpha', GREYS.clone().toColourspace('srgb').ensureAlpha(0.3).png()],
  ['a palette', GREYS.clone().png({ palette: true })],
  ['WebP', GREYS.clone().webp({ lossless: true })],
  [
    '16-bit RGB with alpha',
    sharp(Uint16Array.from([0, 51, 102, 255].flatMap((grey) => [257 * grey, 257 * grey, 257 * grey, 900])), {
      raw: { width: 2, height: 2, channels: 4 },
    })
      .toColourspace('rgb16')
      .png(),
  ],
])('an image in %s gives the same heights', async (_, image) => {
  const file = join(await scratchFolder(), 'hills.png');
  await writeFile(file, await image.toBuffer());
  const ask = await heightsOf({ file, size: 10, heights: [0, 100] });
  const corners = await Promise.all([ask(0, 10), ask(10, 10), ask(0, 0), ask(10, 0)]);
  expect(corners.map(([z]) => z)).toEqual([0, 20, 40, 100]);
});

test('a missing or damaged image is named with the fix', async () => {
  const file = await greysFile(64, 64, rough);
  await expect(openEntry({ type: 'heightmap', file, texture: 'nonesuch.png' })).rejects.toThrow(
    /nonesuch\.png does not exist/,
  );
  for (const bytes of [(await readFile(file)).subarray(0, 3000), 'text', '']) {
    await writeFile(file, bytes);
    await expect(openEntry({ type: 'heightmap', file })).rejects.toThrow(/hills\.png cannot be read.*Export it again/);
  }
});

test('a player walks up a slope and across a border, falls off the edge, and comes back', async () => {
  const falls: any[] = [];
  const entry = {
    file: await greysFile(8, 8, (x) => (65_535 * x) / 7),
    size: 210,
    heights: [0, 42],
    scenery: false,
    spawn: '185,100',
  };
  const world = await worldOf(entry, (ctx) =>
    ctx.events.on('playerFell', ({ player, from }) => falls.push([player.name, from])),
  );
  const ada = await world.join('Ada');
  ada.setInput({ forward: 1, heading: 90, run: true });
  await world.until(() => ada.position.x > 200);
  expect(ada.position.z).toBeCloseTo(ada.position.x / 5, 2);
  await world.until(() => ada.position.x > 211);
  ada.setInput({});
  await world.until(() => falls.length > 0, { seconds: 10 });
  expect(falls).toEqual([['Ada', expect.objectContaining({ x: expect.toSatisfy((x) => x > 210) })]]);
  expect(ada.position).toMatchObject({ x: 185, y: 100, z: expect.closeTo(37, 2) });
});

test('someone who falls into the sea beyond the edge comes back too', async () => {
  const world = await worldOf({
    file: await greysFile(2, 2, () => 65_535),
    size: 50,
    heights: [0, 9],
    sea: 2,
    spawn: '2,25',
  });
  const ada = await world.join('Ada');
  ada.setInput({ forward: 1, heading: 270 });
  await world.until(() => ada.position.x < -1);
  ada.setInput({});
  await world.until(() => ada.position.x === 2, { seconds: 12 });
  expect(ada.position.z).toBe(9);
});

test('a tree stops a player, and a walker gets round both', async () => {
  const entry = { file: await greysFile(2, 2, () => 0), size: 500 };
  const { source } = await openEntry({ type: 'heightmap', ...entry });
  const { scenery } = await source.loadChunk(chunkAt(250, 100));
  const [x, y] = scenery.find(({ modelId }) => modelId <= 9)!.origin;
  let context;
  const world = await worldOf(entry, (ctx) => void (context = ctx));
  const ada = await world.join('Ada', { at: { x, y: y - 1.2 } });
  ada.setInput({ forward: 1, heading: 0 });
  await world.tick(20);
  expect(Math.hypot(ada.position.x - x, ada.position.y - y)).toBeGreaterThan(0.6);
  expect(ada.position.y).toBeLessThan(y);

  const walker = context.entities.spawn({ model: 'bundled:villager', at: { x: x - 1.3, y } });
  let outcome;
  void walker.walkTo({ x: x + 1.3, y }).then((ended) => (outcome = ended));
  await world.until(() => outcome !== undefined, { seconds: 15 });
  expect(outcome).toBe('arrived');
});

test('a spawn point off the map is refused, and a time stops the clock', async () => {
  const entry = { file: await greysFile(2, 2, () => 0), size: 50 };
  for (const spawn of ['60,10', '60,10,5', '-900,10'])
    await expect(worldOf({ ...entry, spawn }).then((world) => world.join('Ada'))).rejects.toThrow(/nowhere to stand/);
  let context;
  const world = await worldOf({ ...entry, time: '18:30' }, (ctx) => void (context = ctx));
  await world.tick(30);
  expect(context.time.hour).toBe(18.5);
});

test('saving the image gives a new world, and a broken save changes nothing', async () => {
  const file = await greysFile(2, 2, () => 0);
  const [problems, worlds]: any[][] = [[], []];
  const opened = await openEntry(
    { type: 'heightmap', file, heights: [0, 7], sea: 1 },
    { onProblem: (it) => problems.push(it) },
  );
  onTestFinished(opened.watch!((next) => worlds.push(next)));
  await expect
    .poll(async () => problems.length > 0 || writeFile(file, 'half'), { interval: 1200, timeout: 20_000 })
    .toBe(true);
  expect([problems[0], worlds]).toEqual([expect.stringMatching(/hills\.png.*stays as it was/), []]);
  await writeGreys(file, 2, 2, () => 65_535);
  await expect.poll(() => worlds.length, { timeout: 20_000 }).toBe(1);
  expect(worlds[0].terrain.groundAt(0, 0).z).toBe(7);
  expect((await worlds[0].source.loadChunk(0)).waterLevel).toBe(1);
});
