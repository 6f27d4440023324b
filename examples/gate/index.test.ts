import assert from 'node:assert/strict';
import { test } from 'node:test';
import { definePlugin } from 'portalspace';
import { createTestWorld } from 'portalspace/testing';
import { tourService } from '../tour/index.ts';
import gate from './index.ts';

/** Stands in for the tour, which only Ada has taken. */
const tour = definePlugin({
  name: 'tour',
  apiVersion: 1,
  setup: (ctx) => ctx.services.provide(tourService, { hasFinished: ({ name }) => name === 'Ada' }),
});

await test('the lever opens the gate for 30 s, and the portal takes those who finished the tour', async (t) => {
  const world = await createTestWorld({ plugins: [tour, gate] });
  t.after(() => world.close());
  const find = (model: string) => world.entities.find({ kind: 'spawned' }).find((entity) => entity.model === model)!;
  const bars = find('bundled:gate');
  const ada = await world.join('Ada');
  ada.setInput({ forward: 1, heading: 0 });
  await world.tick(90);
  assert.ok(ada.position.y < bars.position.y);

  ada.use(find('bundled:lever'));
  await world.until(() => ada.position.z > bars.position.z + 50);

  const bob = await world.join('Bob');
  bob.setInput({ forward: 1, heading: 0 });
  await world.until(() => bob.messages.includes('Take the tour first.'));
  assert.equal(bob.entities.get(bars.id)?.animation, 'on');
  bob.setInput({});
  await world.tick(30 * 30);
  assert.equal(bob.entities.get(bars.id)?.animation, 'off');
});
