import { NO_ROTATION, type Position, rotationOfHeading } from '@portalspace/space';
import { expect, test } from 'vitest';
import { loadShape, sweepSphere } from '../src/index.ts';
import { bodyAt, boxFaces, createScene, drive, EAST, WEST } from './scene.ts';

/** A room entered from the street at x = 12, and a sealed one beyond it from x = 16. */
async function house() {
  const scene = createScene();
  scene.room({ least: [12, 9, 0], most: [16, 11, 3], open: { west: 0xffff, east: 0x101 } });
  scene.room({ least: [16, 9, 0], most: [20, 11, 3], open: { west: 0x100 }, sealed: true });
  const shape = (await loadShape(scene.models, scene.mesh(boxFaces([-0.05, -1, 0], [0.05, 1, 2.5]))))!;
  const door = (x: number, cell: number) => ({
    shape,
    position: { x, y: 10, z: 0, cell },
    rotation: NO_ROTATION,
    scale: 1,
  });
  return { scene, space: await scene.load(), door };
}

test.each([
  [12, 1],
  [12, 0x100],
  [16, 0x100],
  [16, 0x101],
])('a door at x = %i in cell %i blocks from both sides until it is removed', async (x, cell) => {
  const { space, door } = await house();
  const west = bodyAt(space, { x: x - 2, y: 10, z: 0 });
  const east = bodyAt(space, { x: x + 2, y: 10, z: 0 });
  space.setCollider(7, door(x, cell));
  expect(sweepSphere(space, { ...west, z: 1 }, { ...east, z: 1 }, 0).position.x).toBeCloseTo(x - 0.05, 5);
  expect(drive(west, space, EAST, 30).at(-1)!.x).toBeCloseTo(x - 0.53, 3);
  expect(drive(east, space, WEST, 30).at(-1)!.x).toBeCloseTo(x + 0.53, 3);
  space.removeCollider(7);
  expect(drive(west, space, EAST, 20).at(-1)!.x).toBeGreaterThan(x + 1);
  expect(space.colliders.byTile.size).toBe(0);
});

test('setting a key again moves its collider', async () => {
  const { space, door } = await house();
  space.setCollider(7, door(5, 1));
  space.setCollider(7, { ...door(30, 1), rotation: rotationOfHeading(90), scale: 2 });
  expect(drive(bodyAt(space, { x: 3, y: 10 }), space, EAST, 30).at(-1)!.x).toBeGreaterThan(6);
  expect(drive(bodyAt(space, { x: 26, y: 10 }), space, EAST, 30).at(-1)!.x).toBeCloseTo(27.52, 3);
});

test('a door that closes on a body shoves it aside', async () => {
  const { space, door } = await house();
  const body = bodyAt(space, { x: 15.8, y: 10 });
  space.setCollider(1, door(16, 0x101));
  expect(drive(body, space, {}, 2).at(-1)!.x).toBeCloseTo(15.47, 3);
});

test('wherever a door closes, the body can leave, and is not forced through the wall', async () => {
  const { space, door } = await house();
  for (let x = 18.9; x < 20; x += 0.04) {
    space.removeCollider(1);
    const body = bodyAt(space, { x: 19.5, y: 10, z: 0 });
    space.setCollider(1, door(x, 0x101));
    const path = [...drive(body, space, {}, 3), ...drive(body, space, { ...EAST, run: true }, 3)];
    expect(Math.max(...path.map((at) => at.x))).toBeLessThan(19.522);
    // Further west the door misses the body, and merely shuts it in.
    if (x > 19) expect(drive(body, space, WEST, 30).at(-1)!.x, `door at ${x}`).toBeLessThan(18);
  }
});

test('a platform lifts a resting body, and lets it fall when it goes', async () => {
  const { scene, space } = await house();
  const shape = (await loadShape(scene.models, scene.mesh(boxFaces([-1, -1, -0.2], [1, 1, 0]))))!;
  const body = bodyAt(space, { x: 5, y: 5 });
  for (let tick = 0; tick <= 30; tick++) {
    space.setCollider(1, { shape, position: { ...body, z: tick / 10 }, rotation: NO_ROTATION, scale: 1 });
    drive(body, space, {}, 1);
  }
  expect(body.z).toBeCloseTo(3.005, 5);
  space.removeCollider(1);
  expect(drive(body, space, {}, 30).at(-1)!.z).toBe(0);
});

test.each<[string, Partial<Position>]>([
  ['in a sealed room', { cell: 0x101 }],
  ['in a dungeon that is not loaded', { cell: 0x01d90100 }],
  ['at no place', { x: NaN }],
])('a collider %s does not block the street', async (_, where) => {
  const { space, door } = await house();
  const collider = door(5, 1);
  space.setCollider(1, { ...collider, position: { ...collider.position, ...where } });
  expect(drive(bodyAt(space, { x: 3, y: 10 }), space, EAST, 30).at(-1)!.x).toBeGreaterThan(6);
});

test('the order in which colliders were set changes nothing', async () => {
  const paths = [];
  for (const keys of [
    [1, 2],
    [2, 1],
  ]) {
    const { space, door } = await house();
    for (const key of keys)
      space.setCollider(key, { ...door(5, 1), rotation: rotationOfHeading(key === 1 ? 60 : -60) });
    paths.push(drive(bodyAt(space, { x: 2, y: 10 }), space, EAST, 40));
  }
  expect(paths[0]).toEqual(paths[1]);
});
