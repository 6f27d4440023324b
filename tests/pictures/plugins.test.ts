import { createTestWorld as createWithoutPainter } from '@portalspace/testing';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { flatGame } from '../face/support.ts';
import { HUT } from '../houses/support.ts';
import { levelFile } from '../levels/support.ts';
import { startWorld } from '../plugins/support.ts';
import { outputOf } from '../scripts/support.ts';

const FLAT = { world: { type: 'flat' } } as const;
const VIEW = { eye: { x: 0, y: -6, z: 1 }, target: { x: 0, y: 0, z: 1 }, size: { width: 64, height: 48 } };
const CRATE = { model: 'bundled:crate', at: '0,0', scale: 3, tint: '#ff0000' };
const isRed = ([red, green]: number[]) => red > 4 * green;
const plugin = (setup) => ({ name: 'camera', apiVersion: 1 as const, setup });

test('a picture has what a spectator would see, takes no time, and does not depend on those before it', async () => {
  const world = await startWorld([], FLAT);
  const empty = await world.render(VIEW);
  const crate = world.entities.spawn(CRATE);
  expect(isRed((await world.render(VIEW)).at(0.5, 0.5))).toBe(true);
  crate.set({ hidden: true });
  await world.tick();
  const hash = world.hash();
  expect((await world.render(VIEW)).png).toEqual(empty.png);
  expect(world.hash()).toBe(hash);
  expect(await world.render({ ...VIEW, size: { width: 4096, height: 1 } })).toMatchObject({ width: 4096 });
});

test("it has plugins' buildings and far placements, and the game's palette", async () => {
  let context;
  const world = await startWorld([plugin((ctx) => void (context = ctx))], FLAT);
  const empty = await world.render(VIEW);
  await context.buildings.place(HUT, { x: 0, y: 4 });
  expect((await world.render(VIEW)).at(0.5, 0.3)).not.toEqual(empty.at(0.5, 0.3));

  const { at: _, ...traits } = CRATE;
  context.archetypes.add('box', {});
  context.placements.add({ key: 'far', archetype: 'box', position: { x: 5000, y: 0 }, traits });
  const far = { ...VIEW, eye: { x: 5000, y: -6, z: 1 }, target: { x: 5000, y: 0, z: 1 } };
  expect(isRed((await world.render(far)).at(0.5, 0.5))).toBe(true);

  context.ui.setView('everyone', { palette: ['#000000', '#ffffff'] });
  await world.tick();
  const { shareOf } = await world.render(VIEW);
  expect(shareOf([0, 0, 0], 0) + shareOf([255, 255, 255], 0)).toBeCloseTo(1);
});

test('a route serves a picture of a level', async () => {
  const file = await levelFile((level) =>
    level.floor(level.document.createMaterial().setBaseColorFactor([1, 0, 0, 1])),
  );
  const camera = plugin((ctx) =>
    ctx.http.add('GET /view', {
      run: async () => new Response(await ctx.world.render({ ...VIEW, shading: 'flat' })),
    }),
  );
  const world = await startWorld([camera], { world: { type: 'level', file } });
  const pixels = await sharp(await (await world.fetch('/plugins/camera/view')).arrayBuffer())
    .raw()
    .toBuffer();
  expect([...pixels.subarray(-4)]).toEqual([255, 0, 0, 255]);
});

test('bad options, a full queue and a world that closes are refused', async () => {
  const world = await startWorld([], FLAT);
  await expect(world.render({ ...VIEW, size: { width: 4097, height: 1 } })).rejects.toThrow('from 1 to 4096');
  await expect(world.render({ ...VIEW, eye: { x: NaN, y: 0, z: 0 } })).rejects.toThrow('eye');
  await expect(world.render({ ...VIEW, target: VIEW.eye })).rejects.toThrow('the same point');
  const asked = Array.from({ length: 17 }, () => world.render(VIEW).catch(({ message }) => message));
  expect(await asked.pop()).toContain('16 pictures are waiting');
  await world.close();
  expect((await Promise.all(asked)).at(-1)).toContain('The world closed');
});

test('with no server behind it, as in an exported game, it says so', async () => {
  const world = await createWithoutPainter(FLAT);
  onTestFinished(() => world.close());
  await expect(world.render(VIEW)).rejects.toThrow('an exported game has none');
});

test('a script needs a grant, and gets the PNG as a string', async () => {
  const call = `ctx.log.info(ctx.world.render({ eye = { x = 0, y = 0, z = 2 }, target = { x = 0, y = 9, z = 2 }, size = { width = 8, height = 8 } }):sub(2, 4))`;
  expect(await outputOf(call, FLAT)).toEqual([expect.stringContaining('the grant "pictures"')]);
  expect(await outputOf(call, { ...FLAT, settings: { s: { sandbox: { grants: ['pictures'] } } } }, 3)).toEqual(['PNG']);
});

const previewOf = async ({ url }) => /"og:image" content="([^"]*)"/.exec(await (await fetch(url)).text())?.[1];

test("an open game's link preview is its spawn point, drawn once", async () => {
  const decoy = `export default { name: 'decoy', apiVersion: 1, setup(ctx) {
    ctx.http.add('POST /crate', { run: () => void ctx.entities.spawn(${JSON.stringify(CRATE)}) });
  } };`;
  const server = await (await flatGame('', { 'plugins/decoy.js': decoy })).serve();
  const read = async (query = '') => Buffer.from(await (await fetch((await previewOf(server)) + query)).arrayBuffer());
  const first = await read();
  expect(await sharp(first).metadata()).toMatchObject({ format: 'jpeg', width: 1200, height: 630 });
  expect((await fetch(`${server.url}/plugins/decoy/crate`, { method: 'POST' })).ok).toBe(true);
  expect((await read('?again')).equals(first)).toBe(true);
});

test('an invite-only game has none', async () => {
  const server = await (await flatGame('title: Secret\ninvite: s3cret-code')).serve();
  expect(await previewOf({ url: server.link })).toBeUndefined();
  expect((await fetch(`${server.url}/face/spawn.jpg`)).status).toBe(404);
});
