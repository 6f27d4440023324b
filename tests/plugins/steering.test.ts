import { expect, test } from 'vitest';
import { model, startProbe } from './support.ts';

async function startWithCart() {
  const { world, ctx } = await startProbe();
  await world.join('Ada');
  return { world, ctx, cart: ctx.entities.spawn({ model, at: { x: 0, y: 10, heading: 90 } }) };
}

test('a steered entity keeps going as a player would, until a wall or `stop`', async () => {
  const { world, ctx, cart } = await startWithCart();
  ctx.entities.spawn({ model, at: '10,10', solid: { width: 1, depth: 8, height: 3 } });
  cart.steer({ forward: 1 });
  await world.tick(30);
  expect(cart.position).toMatchObject({ x: expect.closeTo(3.12, 0), y: expect.closeTo(10) });
  cart.steer({ forward: 1, run: true });
  await world.tick(60);
  expect(cart.position.x).toBeCloseTo(9, 1);

  cart.steer({ forward: 1, heading: -90 });
  await world.tick(30);
  cart.stop();
  await world.tick();
  const { x } = cart.position;
  await world.tick(30);
  expect(x).toBeLessThan(7);
  expect(cart).toMatchObject({ position: { x }, heading: 270 });
});

test('steering ends a glide, and a glide or a teleport ends steering', async () => {
  const { world, cart } = await startWithCart();
  const glide = cart.moveTo('0,50', { seconds: 60 });
  cart.steer({ forward: 1 });
  await world.tick(5);
  expect(await glide).toBe('interrupted');
  void cart.moveTo('5,5', { seconds: 0.2 });
  await world.tick(30);
  expect(cart.position).toMatchObject({ x: 5, y: 5 });
  cart.steer({ strafe: 1 });
  await world.tick(5);
  cart.teleport({ x: 20, y: 20, heading: 180 });
  await world.tick(30);
  expect(cart).toMatchObject({ position: { x: 20, y: 20 }, heading: 180 });
});

test.each([
  [{ forward: 2 }, 'steer.forward'],
  [{ heading: NaN }, 'steer.heading'],
  [{ foward: 1 }, 'foward'],
])('steering by %j is refused with its cause', async (steering, cause) => {
  const { cart } = await startWithCart();
  expect(() => cart.steer(steering)).toThrow(cause);
});
