import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance } from 'portalspace';
import { createTestWorld } from 'portalspace/testing';
import homes from './index.ts';

await test('a home in a cellar is that cellar after a restart', async (t) => {
  const world = await createTestWorld({ plugins: [homes] });
  t.after(() => world.close());
  let ada = await world.join('Ada', { at: 'inn-cellar' });
  const cellar = ada.position;
  ada.say('/sethome');
  ada.say('/warp lake');
  await world.until(() => distance(ada.position, cellar) > 100);

  await world.restart();
  ada = await world.join('Ada');
  assert.notEqual(ada.position.cell, cellar.cell);
  ada.say('/home');
  await world.until(() => distance(ada.position, cellar) < 0.1);
  assert.equal(ada.position.cell, cellar.cell);
});
