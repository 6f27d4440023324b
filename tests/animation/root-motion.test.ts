import { existsSync, readFileSync } from 'node:fs';
import { DiskFiles } from '@portalspace/loader';
import type { PluginContext } from 'portalspace';
import { describe, expect, test } from 'vitest';
import { createFolder } from '../models/folders.ts';
import { glbOf } from '../models/glbs.ts';
import { flatGround, Network } from '../network/harness.ts';
import { plugin, startWorld } from '../plugins/support.ts';
import { acrobat, mannequin } from './mannequin.ts';

const model = 'plugin:art/acrobat.glb';
const rootMotion = { rootMotion: true };
const KNIGHT = new URL('../../../shared/outside-data/models/kaykit/Knight.glb', import.meta.url);

async function startArt(setup?: (ctx: PluginContext) => unknown) {
  const files = await createFolder();
  await files.save('acrobat.glb', acrobat());
  let ctx!: PluginContext;
  const art = plugin('art', (given) => setup?.((ctx = given)) ?? (ctx = given), { folder: files.folder });
  const world = await startWorld([art], { world: { type: 'flat' }, terrain: undefined });
  const warnings = () => world.logs.filter(({ level }) => /warn|error/.test(level)).map(({ message }) => message);
  return { ...files, world, ctx, warnings };
}

const near = (x: number, y: number, z = 0) => ({
  x: expect.closeTo(x, 2),
  y: expect.closeTo(y, 2),
  z: expect.closeTo(z, 2),
});

test('it covers the distance of the clip from setup, before the model is compiled and with nobody near', async () => {
  let entity;
  const { world, warnings } = await startArt((ctx) => {
    entity = ctx.entities.spawn({ model, at: { x: 5000, y: 5000 }, heading: 90 });
    entity.animate('Lunge', rootMotion);
  });
  await world.tick(18);
  expect(entity.position.x).toBeGreaterThan(5002);
  expect(entity.position.x).toBeLessThan(5002.8);
  await world.tick(40);
  expect(entity.position).toMatchObject(near(5003, 5000));
  expect(warnings()).toEqual([]);
});

test('it is turned by heading and facing, scaled, taken from the hips, and borrowed with a clip', async () => {
  const { world, ctx, save, warnings } = await startArt();
  await save('plain.glb', mannequin());
  const moved = (clip: string, x: number, traits: object) => {
    const entity = ctx.entities.spawn({ model, at: { x, y: 0 }, ...traits });
    entity.animate(clip, rootMotion);
    return entity;
  };
  const still = ctx.entities.spawn({ model, at: { x: 50, y: 0 } });
  still.animate('Lunge');
  const entities = [
    moved('Lunge', 0, { heading: 180, scale: 2 }),
    moved('Lunge', 10, { facing: 180 }),
    moved('Sidestep', 20, {}),
    moved('Lunge', 30, { model: 'plugin:art/plain.glb', clips: [model] }),
    still,
  ];
  const villager = moved('Lunge', 40, { model: 'bundled:villager', clips: [model] });
  await world.tick(45);
  expect(entities.map(({ position }) => position)).toMatchObject([
    near(0, -6),
    near(10, -3),
    near(18.75, 0),
    near(30, 3),
    near(50, 0),
  ]);
  // Its legs are shorter.
  expect(villager.position.y).toBeCloseTo((3 * 0.785) / 0.95, 0);
  expect(warnings()).toEqual([]);
});

test('a model of one node goes by that node, and after a teleport goes the way that it was turned', async () => {
  const { world, ctx, save } = await startArt();
  const keys: [number, number[]][] = [0, 1].map((seconds) => [seconds, [0, 0, 4 * seconds]]);
  await save(
    'post.glb',
    glbOf((glb) => glb.animate('dash', glb.node().setMesh(glb.column(0.5, [0, 2])), 'translation', keys)),
  );
  const post = ctx.entities.spawn({ model: 'plugin:art/post.glb', at: { x: 0, y: 0 } });
  post.animate('dash', rootMotion);
  await world.tick(40);
  expect(post.position).toMatchObject(near(0, 4));
  post.teleport({ x: 0, y: 0, heading: 90 });
  post.animate('dash', rootMotion);
  await world.tick(40);
  expect([post.position, post.heading]).toMatchObject([near(4, 0), 90]);
});

test('a wall stops it, a climb takes it onto a ledge, and stop ends it', async () => {
  const { world, ctx } = await startArt();
  const block = (x: number, height: number) =>
    ctx.entities.spawn({ model, at: { x, y: 2.5 }, solid: { width: 4, depth: 4, height } });
  [4, 1.5, 4].forEach((height, i) => block(10 * i, height));
  const [lunger, climber, stopped, quitter] = [-1, 0, 0, 0].map((y, i) =>
    ctx.entities.spawn({ model, at: { x: 10 * i, y } }),
  );
  await world.tick(2);
  for (const entity of [lunger, quitter]) entity.animate('Lunge', rootMotion);
  for (const entity of [climber, stopped]) entity.animate('Mount', rootMotion);
  await world.tick(10);
  quitter.stop();
  await world.tick(70);
  expect(lunger.position).toMatchObject({ x: 0, y: expect.closeTo(0.02, 1), z: 0 });
  expect(climber.position).toMatchObject({ y: expect.closeTo(1.4, 1), z: expect.closeTo(1.5, 1) });
  expect(stopped.position).toMatchObject({ y: expect.closeTo(0.02, 1), z: 0 });
  expect(quitter.position.y).toBeLessThan(1.5);
});

test("a player's keys do nothing until it has ended, and those who watch are told to keep the figure in place", async () => {
  const { world, ctx } = await startArt();
  const ada = await world.join('Ada', { at: { x: 0, y: 0 } });
  const [player] = ctx.players.all();
  ctx.players.set(player, { model });
  player.animate('Lunge', rootMotion);
  await world.tick(5);
  ada.setInput({ forward: 1, heading: 90, jump: true });
  await world.tick(24);
  expect(player.heading).toBe(0);
  ada.setInput({});
  await world.tick(20);
  expect(ada.position).toMatchObject(near(0, 3));
  expect(ada.effects).toMatchObject([{ type: 'animate', animation: 'Lunge', rootTicks: expect.any(Number) }]);
});

test('a clip that is missing or goes nowhere is reported once, and what cannot walk is refused', async () => {
  const { world, ctx, warnings } = await startArt();
  const entity = ctx.entities.spawn({ model, at: { x: 0, y: 0 } });
  for (const clip of ['Nod', 'Nod', 'Lunges', 'Lunges']) {
    entity.animate(clip, rootMotion);
    await world.tick(2);
  }
  expect(warnings()).toEqual([expect.stringContaining('"Nod"'), expect.stringContaining('no clip "Lunges"')]);
  expect(() => entity.animate('Lunge', { rootMotoin: true } as never)).toThrow('rootMotoin');
  const carried = ctx.entities.spawn({ model, at: entity.position, attachment: { to: entity } });
  expect(() => carried.animate('Lunge', rootMotion)).toThrow('Detach it first');
});

test.skipIf(!existsSync(KNIGHT))("KayKit's dodges go as far as their root bone", async () => {
  const { world, ctx, save } = await startArt();
  await save('knight.glb', readFileSync(KNIGHT));
  const knights = ['Backward', 'Forward', 'Left'].map((way, i) => {
    const knight = ctx.entities.spawn({ model: 'plugin:art/knight.glb', at: { x: 10 * i, y: 0 } });
    knight.animate(`Dodge_${way}`, rootMotion);
    return knight;
  });
  await world.tick(20);
  expect(knights.map(({ position }) => position)).toMatchObject([near(0, -0.65), near(10, 0.25), near(19.5, 0)]);
});

describe.each([
  { latencyMs: 150, jitterMs: 0 },
  { latencyMs: 150, jitterMs: 40 },
  { latencyMs: 400, jitterMs: 20 },
])('at $latencyMs ms with $jitterMs of jitter', (quality) => {
  test('a player who lunges as they run, turn and climb needs no correction', async () => {
    const { folder, save } = await createFolder();
    await save('acrobat.glb', acrobat());
    const network = new Network(1, { terrain: flatGround, files: new DiskFiles() });
    let ctx!: PluginContext;
    await network.runtime.plugins.enable(plugin('art', (given) => void (ctx = given), { folder }));
    const ada = await network.join('Ada', quality);
    await network.run(30);
    const [player] = ctx.players.all();
    ctx.players.set(player, { model });
    player.animate('Lunge', rootMotion);
    await network.run(70);
    expect(player.position).toMatchObject(near(1000, 1003));
    await network.run(900, () => {
      const { random } = network;
      if (random() < 0.1)
        ada.replica.inputs.set({
          forward: Math.round(random()),
          heading: 360 * random(),
          run: true,
          jump: random() < 0.2,
        });
      if (random() < 0.05) player.animate(['Lunge', 'Sidestep', 'Mount'][Math.floor(3 * random())], rootMotion);
    });
    expect(ada.replica.prediction!.largestCorrectionMeters).toBeLessThan(0.001);
  });
});
