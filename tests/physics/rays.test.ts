import { expect, test } from 'vitest';
import { model, startProbe } from '../plugins/support.ts';

async function startRange() {
  const probe = await startProbe();
  const shoot = (z: number, options = {}, x = 0) =>
    probe.ctx.world.castRay({ x, y: 0, z, cell: 1 }, { x, y: 30, z }, options);
  return { ...probe, shoot };
}

test('a thing is hit by its own size, scale and heading', async () => {
  const { world, ctx, shoot } = await startRange();
  const potion = ctx.entities.spawn({ model: 'bundled:potion', at: '0,10' });
  await world.tick(3);
  expect([shoot(1.4), shoot(0.1)?.entity, shoot(0.1, {}, 0.4)]).toEqual([undefined, potion, undefined]);
  expect(shoot(0.1)!.distance).toBeGreaterThan(9.75);
  potion.set({ scale: 20 });
  await world.tick(2);
  expect(shoot(2.5, {}, 1)?.entity).toBe(potion);
  potion.remove();

  const figure = ctx.entities.spawn({ model, at: '0,10', scale: 4 });
  await world.tick(3);
  const fromAhead = shoot(3)!.distance;
  figure.face(90);
  await world.tick(2);
  expect(shoot(3)!.distance).toBeLessThan(fromAhead - 0.1);
});

test('a filter lets a ray through bodies and solids, and a hit names the solid that it met', async () => {
  const { world, ctx, join, shoot } = await startRange();
  const spawn = (y: number, traits = {}) => ctx.entities.spawn({ model, at: { x: 0, y }, ...traits });
  const floor = spawn(0, { solid: { width: 200, depth: 200, height: 0.1 } });
  const [crate, guard, wall] = [
    spawn(5, { solid: { width: 1, depth: 1, height: 2 } }),
    spawn(15),
    spawn(20, { solid: { width: 9, depth: 1, height: 2 } }),
  ];
  const [, ada] = await join('Ada', { at: '0,10' });
  await world.tick(3);
  const inOrder = [crate, ada, guard, wall];
  const hits = [0, 1, 2, 3, 4].map(
    (passed) => shoot(0.6, { filter: (entity) => !inOrder.slice(0, passed).includes(entity) })?.entity,
  );
  expect(hits).toEqual([...inOrder, undefined]);
  expect(shoot(0.15)?.entity).toBe(crate);
  expect(ctx.world.castRay({ x: 9, y: 9, z: 5, cell: 1 }, { x: 9, y: 9, z: -1 })?.entity).toBe(floor);
  expect(() => shoot(1, { filter: 'player' })).toThrow('"filter" of castRay');
});
