import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestWorld } from 'portalspace/testing';
import plugin from './index.ts';

await test('taking the crown scores', async (t) => {
  const world = await createTestWorld({ world: { type: 'flat' }, plugins: [plugin] });
  t.after(() => world.close());
  const ada = await world.join('Ada', { at: { x: 0, y: 9 } });
  const [crown] = world.entities.find({ kind: 'spawned' });
  ada.use(crown);
  await world.tick();
  assert.deepEqual(ada.messages, ['Ada has 1.']);
});
