import { chunkAt, createRandom } from '@portalspace/space';
import { expect, test } from 'vitest';
import { AWAKE_MAX, freeBytes, REGIONS_MAX } from '../src/index.ts';
import { BALL, CRATE, levelChunk, openYard } from './yard.ts';

const lowestOf = (bodies: { centre: { z: number } }[]) => Math.min(...bodies.map(({ centre }) => centre.z));

test('beyond the limit of awake bodies the farthest wait, and go on when there is room', async () => {
  const yard = await openYard(undefined, { remoteness: ({ y }) => y });
  await yard.level(0, 0);
  const balls = Array.from({ length: AWAKE_MAX + 32 }, (_, i) =>
    yard.drop({ ...BALL, bounce: 0 }, 2 * (i % 32), 100 - 2 * (i >> 5), 1),
  );
  yard.run(20);
  expect(balls.filter(({ position }) => position.z === 1)).toEqual(balls.slice(0, 32));
  yard.run(80);
  expect(yard.physics.awake.size).toBe(0);
  expect(Math.max(...balls.map(({ position }) => Math.abs(position.z)))).toBeLessThan(0.01);
});

test('2,000 balls in one spot neither sink nor stop the engine', async () => {
  const yard = await openYard();
  await yard.level(0, 0);
  const random = createRandom(1);
  const balls = Array.from({ length: 2000 }, () => yard.drop(BALL, 4 + random() / 3, 4 + random() / 3, random() / 3));
  yard.run(15, () => expect(lowestOf(balls)).toBeGreaterThan(-0.4));
  expect(yard.physics.moved.length).toBeGreaterThan(0);
  yard.physics.close();
});

test('bodies in 200 regions all land, a few regions at a time', async () => {
  const yard = await openYard();
  const crates = [];
  for (let i = 0; i < 200; i++) {
    const x = 192 * 22 * i + 96;
    yard.space.add(await levelChunk(chunkAt(x, 96)));
    crates.push(yard.drop(CRATE, x, 96, 0.5));
  }
  yard.run(450, () => expect(yard.physics.regionCount).toBeLessThanOrEqual(REGIONS_MAX));
  expect(yard.physics.awake.size).toBe(0);
  expect(Math.max(...crates.map(({ position }) => Math.abs(position.z)))).toBeLessThan(0.01);
});

test('a body waits where nothing is loaded, and keeps its motion', async () => {
  const yard = await openYard();
  yard.space.add(await levelChunk(chunkAt(96, 96)));
  const ball = yard.drop(BALL, 180, 96, 50, { x: 30, y: 0, z: 0 });
  yard.run(60);
  expect(ball.position.x).toBeLessThan(192);
  await yard.level(96, 96);
  yard.run(10);
  expect(ball.position.x).toBeGreaterThan(199);
});

test('200 worlds with a ball each fit the heap, and give all of it back', async () => {
  async function cycle(count: number) {
    const yards = await Promise.all(Array.from({ length: count }, () => openYard()));
    for (const yard of yards) {
      yard.space.add(await levelChunk(0));
      const [ball, crate] = [
        yard.drop(BALL, 50, 50, 0.2),
        yard.drop({ ...CRATE, centreOfMass: [0, 0, 0.1] }, 52, 50, 0),
      ];
      const rest = { position: { x: -2, y: 0, z: 0.2 }, rotation: ball.rotation };
      yard.physics.join(ball, crate, { type: 'slider', at: [0, 0, 0], axis: [0, 0, 1], rest, friction: 0 });
      yard.run(3);
      expect(ball.position.z).toBeLessThan(0.19);
      yard.physics.remove(crate);
    }
    for (const { physics } of yards) physics.close();
  }
  await cycle(2);
  const before = freeBytes();
  await cycle(200);
  expect(before - freeBytes()).toBeLessThan(200);
});
