import { describe, expect, test } from 'vitest';
import { BALL, CRATE, openYard } from './yard.ts';

const TICK = 1 / 30;

describe.each([0, 30_000_000])('%i m from the origin', (far) => {
  test('a crate falls by gravity alone, comes to rest on the ground and sleeps', async () => {
    const yard = await openYard();
    await yard.level(far, far);
    const crate = yard.drop(CRATE, far + 5, far + 5, 20);
    yard.run(30);
    expect(crate.velocity.z).toBeCloseTo(-9.8, 3);
    expect(20 - crate.position.z).toBeCloseTo((9.8 * 1 * (1 + TICK)) / 2, 3);
    yard.run(90);
    expect(Math.abs(crate.position.z)).toBeLessThan(0.005);
    expect(Math.abs(crate.position.x - far - 5)).toBeLessThan(0.05);
    expect(yard.physics.awake.size).toBe(0);
    yard.run(100);
    expect(yard.physics.regionCount).toBe(0);
  });

  test.each([20, 300, 800])('a 1 m crate of %i kg displaces its weight of water', async (mass) => {
    const yard = await openYard();
    await yard.level(far, far, 5);
    const raft = { ...CRATE, mass: mass * 4, shape: { ...CRATE.shape, half: [1, 1, 0.5] as [number, number, number] } };
    const body = yard.drop(raft, far, far, 7);
    yard.run(450);
    expect(5 - body.position.z).toBeCloseTo(mass / 1000, 2);
    expect(yard.physics.awake.size).toBe(0);
  });

  test('a crate slides v²/2μg, straight over the seams of the ground', async () => {
    const yard = await openYard();
    await yard.level(far, far);
    const crate = yard.drop({ ...CRATE, friction: 0.2 }, far - 50, far + 10, 0, { x: 20, y: 0, z: 0 });
    yard.run(330, () => expect(Math.abs(crate.position.z)).toBeLessThan(0.01));
    expect(Math.abs(crate.position.x - far + 50 - 400 / (2 * 0.2 * 9.8))).toBeLessThan(0.5);
  });

  test('a ball bounces to a quarter of its height', async () => {
    const yard = await openYard();
    await yard.level(far, far);
    const ball = yard.drop(BALL, far, far, 8);
    const heights: number[] = [];
    yard.run(75, () => heights.push(ball.position.z));
    expect(Math.abs(Math.max(...heights.slice(42)) - 2)).toBeLessThan(0.25);
  });
});
