import { createRandom } from '@portalspace/space';
import { expect, test } from 'vitest';
import { apart, PLACES, speedOf, startDriving, uprightnessOf } from './support.ts';

test.for(PLACES)('a car reaches 30 m/s, and brakes from it in v²/2a = 45 m %s', async ([, far]) => {
  const { vehicle, player, hold, world } = await startDriving('car', { far });
  await hold({ forward: 1 }, 300);
  expect(speedOf(vehicle)).toBeCloseTo(30, 1);
  expect(Math.abs(vehicle.position.x - far)).toBeLessThan(0.05);
  expect(apart(player, vehicle)).toBeLessThan(1);
  const from = vehicle.position.y;
  await hold({ forward: -1 }, 1);
  await world.until(() => vehicle.velocity.y <= 0.1);
  expect(Math.abs(vehicle.position.y - from - 45)).toBeLessThan(1);
  await hold({ forward: -1 }, 90);
  expect(vehicle.velocity.y).toBeCloseTo(-8, 1);
});

test.for(PLACES)('a boat floats at its draft, sails and turns %s', async ([, far]) => {
  const { vehicle, hold } = await startDriving('boat', { far, sea: 4 });
  await hold({}, 120);
  expect(vehicle.position.z).toBeCloseTo(4 - 0.3, 2);
  expect(uprightnessOf(vehicle)).toBeCloseTo(1, 4);
  await hold({ forward: 1 }, 180);
  expect(speedOf(vehicle)).toBeCloseTo(14, 0);
  await hold({ forward: 1, strafe: 1 }, 55);
  expect(vehicle.heading).toBeCloseTo(90, -1.3);
});

test('a boat does not drive on land', async () => {
  const { vehicle, hold } = await startDriving('boat');
  await hold({ forward: 1 }, 60);
  expect(Math.abs(vehicle.position.y)).toBeLessThan(0.05);
});

test('the handbrake swings a car round, and holds it against the throttle', async () => {
  const turnedBy = async (jump: boolean) => {
    const { vehicle, hold } = await startDriving('car');
    await hold({ forward: 1 }, 90);
    await hold({ strafe: 1, jump }, 30);
    await hold({}, 20);
    const { heading } = vehicle;
    await hold({ forward: 1, jump: true }, 150);
    expect(speedOf(vehicle)).toBeLessThan(0.05);
    return heading;
  };
  expect(await turnedBy(false)).toBeLessThan(70);
  expect(await turnedBy(true)).toBeCloseTo(180, -1.9);
});

test.for(['car', 'forklift'])('no steering overturns a %s', async (archetype) => {
  const { vehicle, hold } = await startDriving(archetype);
  const random = createRandom(1);
  await hold({ forward: 1 }, 200);
  for (let turn = 0; turn < 40; turn++) {
    await hold({ forward: random() < 0.8 ? 1 : -1, strafe: Math.sign(random() - 0.5), jump: random() < 0.2 }, 12);
    expect(uprightnessOf(vehicle)).toBeGreaterThan(0.98);
  }
});

test.for(['car', 'forklift'])('a %s climbs a slope of 20%%, and stays there when it is left', async (archetype) => {
  const { world, ctx, vehicle, player, hold } = await startDriving(archetype);
  const half = Math.atan(0.2) / 2;
  const rotation = { w: Math.cos(half), x: Math.sin(half), y: 0, z: 0 };
  const solid = { width: 10, depth: 60, height: 0.1 };
  ctx.entities.spawn({ model: 'bundled:chest', at: { x: 0, y: 6, z: -0.1 }, rotation, solid });
  await hold({ forward: archetype === 'car' ? 0.2 : 1 }, 1);
  await world.until(() => vehicle.position.z > 2, { seconds: 10 });
  player.exit();
  await hold({}, 90);
  const { position } = vehicle;
  await hold({}, 150);
  expect(position.z).toBeGreaterThan(2);
  expect(apart(vehicle, { position })).toBeLessThan(0.1);
});

test.for([1, 2, 3])('at 70 m/s a car never passes a wall 5 cm thick (seed %i)', async (seed) => {
  const { vehicle, ada, hold, block } = await startDriving('car', { vehicle: { topSpeed: 70, acceleration: 13 } });
  const random = createRandom(seed);
  block(0, 60, 256, 0.05, 30);
  for (let run = 0; run < 5; run++) {
    const heading = 100 * random() - 50;
    vehicle.teleport({ x: 0, y: 30 + 3 * random(), heading });
    vehicle.push({ x: 70 * Math.sin((heading * Math.PI) / 180), y: 70 * Math.cos((heading * Math.PI) / 180), z: 0 });
    let farthest = 0;
    for (let tick = 0; tick < 45; tick++) {
      await hold({ forward: 1 }, 1);
      // Its own origin is on the ground, outside its hull.
      farthest = Math.max(farthest, ada.position.y);
    }
    expect(farthest).toBeGreaterThan(55);
    expect(farthest).toBeLessThan(60);
  }
});

test.for([
  [0, 0],
  [0.35, 20],
  [-0.4, -40],
])('a forklift lifts, carries and sets down a crate that is %f m aside and turned %i°', async ([x, heading]) => {
  const { world, ctx, vehicle, hold } = await startDriving('forklift');
  const crate = ctx.entities.spawn({ archetype: 'crate', at: { x, y: 4 }, heading });
  await hold({ forward: 0.4 }, 1);
  await world.until(() => vehicle.position.y > 2.1);
  await hold({ lift: 1 }, 30);
  expect(crate.position.z).toBeCloseTo(0.95, 0.7);
  await hold({ forward: 1 }, 45);
  await hold({ forward: 1, strafe: 1 }, 32);
  await hold({ forward: 1 }, 45);
  await hold({ jump: true }, 30);
  expect(apart(crate, vehicle)).toBeCloseTo(1.47, 1);
  await hold({ lift: -1 }, 45);
  const { position } = crate;
  await hold({ forward: -1 }, 45);
  expect(position.x).toBeGreaterThan(5);
  expect(apart(crate, { position })).toBeLessThan(0.02);
  expect(crate.position.z).toBeCloseTo(0, 1);
  expect(apart(crate, vehicle)).toBeGreaterThan(4);
});

test('a forklift stacks crates, and cannot press its load through a wall', async () => {
  const { world, ctx, vehicle, hold, block } = await startDriving('forklift');
  const [first, second] = [1.6, 6].map((y) => ctx.entities.spawn({ archetype: 'crate', at: { x: 0, y } }));
  block(0, 12, 20, 0.1);
  await hold({}, 10);
  await hold({ lift: 1 }, 40);
  await hold({ forward: 0.3 }, 1);
  await world.until(() => first.position.y > 5.9);
  await hold({}, 15);
  await hold({ lift: -1 }, 50);
  expect([first.position.z, second.position.z]).toEqual([expect.closeTo(1, 1), expect.closeTo(0, 1)]);
  await hold({ lift: 1 }, 10);
  await hold({ forward: 1 }, 150);
  expect(second.position).toMatchObject({ y: expect.closeTo(11.45, 1), z: expect.closeTo(0.42, 0.7) });
  expect(vehicle.position.y).toBeLessThan(10.2);
});

test('a boat that is given another top speed is still a boat', async () => {
  const { vehicle, hold } = await startDriving('boat', { sea: 4, vehicle: { topSpeed: 3 } });
  await hold({ forward: 1 }, 120);
  expect([vehicle.position.z, vehicle.velocity.y]).toEqual([expect.closeTo(3.7, 0), expect.closeTo(3, 0)]);
});

test('impossible values are refused by name', async () => {
  const { vehicle, player, ctx } = await startDriving('car');
  const wheel = { x: 1, y: 1, radius: 0.3 };
  for (const [given, words] of [
    [{ topSpeed: 500 }, /topSpeed/],
    [{ grip: NaN }, /grip/],
    [{ wings: 2 }, /wings/],
    [{ wheels: [wheel, wheel] }, /wheels/],
    [{ seats: [] }, /seats/],
    [{ draft: 2, size: { width: 2, depth: 4, height: 1 } }, /draft/],
  ] as const)
    expect(() => vehicle.set({ vehicle: given as never })).toThrow(words);
  for (const scale of [0.01, 50]) expect(() => vehicle.set({ scale })).toThrow(/size at a scale/);
  expect(() => player.enter(vehicle, 9)).toThrow(/seat/);
  expect(() => player.enter(ctx.entities.spawn({ archetype: 'crate', at: '9,9' }))).toThrow(/vehicle trait/);
  expect(() => ctx.entities.spawn({ model: 'bundled:chest', at: '0,0', vehicle: {} })).toThrow(/body/);
});
