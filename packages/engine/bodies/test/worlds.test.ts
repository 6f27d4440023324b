import { boxShape, createCollisionSpace } from '@portalspace/mover';
import { createRandom, isIndoors, NO_ROTATION } from '@portalspace/space';
import { expect, test } from 'vitest';
import { boxFaces, createScene } from '../../mover/test/scene.ts';
import { SPEED_MAX } from '../src/index.ts';
import { BALL, CRATE, levelChunk, openYard } from './yard.ts';

const OUT = 0xffff;

test.each([1, 2, 3])('at top speed nothing leaves a room, or a yard of walls 10 cm thick (seed %i)', async (seed) => {
  const scene = createScene();
  const cell = scene.room({ least: [50, 50, -9], most: [60, 60, -5], sealed: true });
  scene.block([49.9, 49, 0], [50, 61, 9]);
  scene.block([60, 49, 0], [60.1, 61, 9]);
  scene.block([49, 49.9, 0], [61, 50, 9]);
  scene.block([49, 60, 0], [61, 60.1, 9]);
  const yard = await openYard(await scene.load());
  const position = { x: 55, y: 55, z: 8, cell: 1 };
  const lid = boxShape({ width: 12, depth: 12, height: 0.1 });
  yard.space.setCollider(1000, { shape: lid, position, rotation: NO_ROTATION, scale: 1 });
  const random = createRandom(seed);
  const bodies = [BALL, CRATE, BALL, CRATE].map((spec, i) =>
    i < 2 ? yard.drop(spec, 53 + 3 * i, 55, 1) : yard.drop(spec, 47 + 3 * i, 55, -8, undefined, cell),
  );
  for (let round = 0; round < 40; round++) {
    for (const body of bodies) {
      const [x, y, z] = [0, 0, 0].map(() => (random() - 0.5) * 20 * SPEED_MAX);
      yard.physics.push(body, { x, y, z });
    }
    yard.run(8, () =>
      bodies.forEach(({ centre: { x, y, z } }, i) => {
        expect(Math.max(Math.abs(x - 55), Math.abs(y - 55))).toBeLessThan(5);
        expect(Math.abs(z - (i < 2 ? 4 : -7))).toBeLessThan(i < 2 ? 4 : 2);
      }),
    );
  }
  expect(bodies.map(({ position: at }) => at.cell === cell)).toEqual([false, false, true, true]);
});

test('a ball rolls in at a door, and its cell changes at each doorway', async () => {
  const scene = createScene();
  scene.room({ least: [42, 48, 0], most: [46, 52, 3], open: { west: OUT, east: 0x101 } });
  scene.room({ least: [46, 48, 0], most: [50, 52, 3], open: { west: 0x100 } });
  const yard = await openYard(await scene.load());
  const ball = yard.drop(BALL, 39, 50, 0, { x: 9, y: 0, z: 0 });
  const cells = new Set<number>();
  yard.run(150, () => {
    const { x } = ball.centre;
    cells.add(isIndoors(ball.position.cell) ? ball.position.cell : OUT);
    expect(isIndoors(ball.position.cell) ? ball.position.cell : OUT).toBe(x < 42 ? OUT : x < 46 ? 0x100 : 0x101);
  });
  expect([...cells]).toEqual([OUT, 0x100, 0x101]);
});

test('a crate falls down a stairwell, through the ground that runs across it', async () => {
  const scene = createScene();
  const cellar = scene.room({ least: [40, 40, -4], most: [44, 44, 0], open: { top: OUT } });
  const yard = await openYard(await scene.load());
  const crate = yard.drop(CRATE, 42, 42, 2);
  yard.run(90);
  expect(crate.position).toMatchObject({ z: expect.closeTo(-4, 1), cell: cellar });
});

test('scenery is met where it stands, turned and scaled, and a trunk is round', async () => {
  const scene = createScene();
  scene.place(scene.mesh(boxFaces([0, 0, 0], [4, 1, 1])), [50, 50, 0], { heading: 90, scale: 2 });
  scene.place(scene.setup({ cylinders: [{ base: [0, 0, 0], radius: 1, height: 3 }] as never }), [70, 50, 0]);
  const yard = await openYard(await scene.load());
  const [onBench, onTrunk] = [yard.drop(CRATE, 51, 44, 5), yard.drop(CRATE, 70, 50, 5)];
  yard.run(90);
  expect([onBench.position.z, onTrunk.position.z]).toEqual([expect.closeTo(2, 1), expect.closeTo(3, 1)]);
});

test('a crate lies on a terrain, and comes up when a builder raises the ground', async () => {
  const normal = { x: -0.196, y: 0, z: 0.98 };
  const slope = await openYard(
    createCollisionSpace({ groundAt: (x) => ({ ok: true, z: x / 5, normal, waterDepth: 0 }) }),
  );
  const held = slope.drop(CRATE, 100, 0, 20.5);
  slope.run(120);
  expect(held.position.z - held.position.x / 5).toBeCloseTo(0, 1);
  expect(slope.physics.awake.size).toBe(0);

  const yard = await openYard();
  await yard.level(96, 96);
  const crate = yard.drop(CRATE, 96, 96, 0);
  yard.run(30);
  const raised = await levelChunk(0);
  raised.ground!.heights.fill(7);
  yard.space.add(raised);
  yard.physics.wake(crate);
  yard.run(30);
  expect(crate.position.z).toBeCloseTo(7, 1);
});

test('a body changes region without a jolt, and meets one that started in another', async () => {
  const yard = await openYard();
  for (const x of [1024, 1536]) await yard.level(x, 0);
  const ice = { ...CRATE, friction: 0 };
  const slider = yard.drop(ice, 1520, 0, 0, { x: 10, y: 0, z: 0 });
  slider.origin = { x: 0, y: 0 };
  yard.run(10);
  let { x } = slider.position;
  yard.run(80, () => {
    expect(Math.abs(slider.position.x - x - 10 / 30)).toBeLessThan(0.002);
    expect(Math.abs(slider.position.z)).toBeLessThan(0.005);
    x = slider.position.x;
  });
  expect(slider.origin).toEqual({ x: 2048, y: 0 });

  const [west, east] = [-1, 1].map((side) => yard.drop(ice, 1024 + 20 * side, 0, 0, { x: -10 * side, y: 0, z: 0 }));
  yard.run(90);
  expect(east.position.x - west.position.x).toBeGreaterThan(0.98);
});
