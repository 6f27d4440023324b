import { expect, test } from 'vitest';
import { startOnPlain } from '../physics/plain.ts';
import { model } from '../plugins/support.ts';

test('entities that have long stood still stay where they are as the world fills up', async () => {
  const { network, ctx } = await startOnPlain();
  const ada = await network.join('Ada');
  const { x, y } = ctx.world.spawn;
  const statue = ctx.entities.spawn({ model, at: { x: x + 5, y } });
  await network.run(60);
  for (let count = 0; count < 100; count++) ctx.entities.spawn({ model, at: { x, y: y + 5 } });
  await network.run(30);
  ada.replica.show(network.nowMs);
  expect(ada.replica.entities.size).toBe(102);
  expect(ada.replica.entities.get(statue.id)!.position.x).toBeCloseTo(x + 5, 1);
});
