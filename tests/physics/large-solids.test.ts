import { existsSync, readFileSync } from 'node:fs';
import { createBody, createCollisionSpace, settle, shapeOfTriangles, stepBody, sweepSphere } from '@portalspace/mover';
import { createMemoryStorage } from '@portalspace/runtime';
import { createRandom, NO_ROTATION } from '@portalspace/space';
import { describe, expect, test } from 'vitest';
import { compileModel } from '../../packages/formats/gltf/src/compile.ts';
import { createFolder } from '../models/folders.ts';
import { glbOf } from '../models/glbs.ts';
import { flatGround, Network } from '../network/harness.ts';
import { model, plugin, startProbe, startWorld } from '../plugins/support.ts';
import { startOnPlain } from './plain.ts';

const MODELS = new URL('../../../shared/outside-data/models/', import.meta.url);
const floor = (scale: number) => ({ model, scale, solid: { width: 200, depth: 200, height: 2 / scale } });

test.each([2, 20])('far from its origin, a floor at scale %i is sent, and prediction agrees on it', async (scale) => {
  const network = new Network(1);
  await network.runtime.start();
  await network.runtime.plugins.enable(plugin('floor', (ctx) => ctx.entities.spawn({ ...floor(scale), at: '0,0' })));
  const far = 100 * scale - 10;
  const ada = await network.join('Ada', { latencyMs: 80 }, { x: far, y: far });
  await network.run(10);
  ada.replica.inputs.set({ forward: 1, heading: 250, run: true });
  await network.run(60);
  expect(network.positionOf(ada.id)).toMatchObject({ x: expect.closeTo(far - 12, -1), z: expect.closeTo(2.005, 3) });
  expect([ada.replica.space.colliders.byKey.size, ada.replica.prediction!.corrections]).toEqual([1, 0]);
});

test('a wide thing is sent to those near its edge, solid or not, and to nobody beyond', async () => {
  const { world, ctx, join } = await startProbe();
  const giant = ctx.entities.spawn({ model, scale: 200, at: '0,0' });
  const slab = ctx.entities.spawn({ ...floor(2), at: '0,0' });
  const [[near], [far]] = [await join('Ada', { at: '390,0' }), await join('Bea', { at: '900,0' })];
  await world.tick(8);
  expect([near, far].map(({ entities }) => [giant, slab].map(({ id }) => entities.has(id)))).toEqual([
    [true, true],
    [false, false],
  ]);
});

test('a walker finds a way on the far end of a floor, round a wall that stands on it', async () => {
  const { world, ctx } = await startProbe();
  ctx.entities.spawn({ ...floor(2), at: '0,0' });
  ctx.entities.spawn({ model, solid: { width: 8, depth: 1, height: 3 }, at: { x: 180, y: 175, z: 2 } });
  const guide = ctx.entities.spawn({ model, at: { x: 180, y: 170, z: 2.005 } });
  let outcome;
  void guide.walkTo({ x: 180, y: 180, z: 2 }).then((ended) => (outcome = ended));
  await world.until(() => outcome);
  expect([outcome, guide.position.z]).toEqual(['arrived', expect.closeTo(2.005, 3)]);
});

test('a placed floor stays under a player who walks far from its own landblock', async () => {
  const { network, ctx } = await startOnPlain();
  ctx.archetypes.add('deck', { traits: floor(10) });
  ctx.placements.add({ key: 'deck', archetype: 'deck', position: { x: 3000, y: 3000 } });
  const ada = await network.join('Ada', {}, { x: 3010, y: 3000, z: 5 });
  await network.run(5);
  void ctx.players.all()[0].teleport({ x: 3900, y: 3000, z: 5 });
  await network.run(25 * 30);
  expect(network.positionOf(ada.id)).toMatchObject({ x: 3900, z: expect.closeTo(2.005, 3) });
});

test('whoever comes back to the far end of a raised floor after a restart stands on it', async () => {
  const storage = createMemoryStorage();
  async function start() {
    const { network, ctx } = await startOnPlain({ storage });
    ctx.archetypes.add('deck', { traits: floor(10) });
    ctx.placements.add({ key: 'deck', archetype: 'deck', position: { x: 3000, y: 3000, z: 20 } });
    return network;
  }
  const first = await start();
  await first.join('Bea', {}, { x: 3000, y: 3000 });
  await first.run(20);
  await first.runtime.saves.commit();

  const second = await start();
  const ada = await second.join('Ada', {}, { x: 3900, y: 3000, z: 22.005 });
  await second.run(90);
  expect(second.positionOf(ada.id)).toMatchObject({ x: 3900, z: expect.closeTo(22.005, 3) });
});

test('a model that was out of use is solid again when it comes back along with a new one', async () => {
  const { folder, save } = await createFolder();
  const wall = () => glbOf((glb) => glb.node('wall').setMesh(glb.quad(4, 3, glb.material())));
  await Promise.all(['old.glb', 'new.glb'].map((name) => save(name, wall())));
  let ctx;
  const world = await startWorld([plugin('art', (given) => (ctx = given), { folder })]);
  const spawn = (name: string, x: number) =>
    ctx.entities.spawn({ model: `plugin:art/${name}.glb`, at: { x, y: 5 }, solid: true });
  const first = spawn('old', 0);
  await world.tick(3);
  first.remove();
  await world.tick(3);
  spawn('old', 0);
  spawn('new', 10);
  await world.tick(3);
  const ends = [0, 10].map((x) => ctx.world.trace({ x: x + 0.3, y: 0, z: 1, cell: 1 }, { x, y: 9, z: 1 }).y);
  expect(ends).toEqual([expect.closeTo(5, 2), expect.closeTo(5, 2)]);
});

describe.skipIf(!existsSync(MODELS))('real models', () => {
  test.for(['levels/level.glb', 'kaykit/stairs.glb'])('%s collides as it looks', async (name) => {
    const { collision } = await compileModel(readFileSync(new URL(name, MODELS)));
    const shape = (await shapeOfTriangles(collision))!;
    const { minX, minY, minZ, maxX, maxY, maxZ } = shape.box;
    const space = createCollisionSpace(flatGround);
    space.setCollider(1, { shape, position: { x: 0, y: 0, z: -minZ, cell: 1 }, rotation: NO_ROTATION, scale: 1 });
    const random = createRandom(1);
    const heights = new Set<number>();
    for (let round = 0; round < 40; round++) {
      const place = { x: minX + random() * (maxX - minX), y: minY + random() * (maxY - minY), z: maxZ - minZ + 1 };
      const body = createBody(settle(space, place)!);
      const input = { forward: 0, strafe: 0, heading: 360 * random(), run: true, jump: false };
      for (let tick = 0; tick < 150; tick++) {
        const waist = { ...body, z: body.z + 0.475 };
        stepBody(body, { ...input, forward: tick < 90 ? 0 : 1 }, space);
        expect(sweepSphere(space, waist, { ...body, z: body.z + 0.475 }, 0).fraction, `round ${round}`).toBe(1);
        if (tick === 89) heights.add(Math.round(2 * body.z));
      }
    }
    expect(heights.size).toBeGreaterThan(4);
  });
});
