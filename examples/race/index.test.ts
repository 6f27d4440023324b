import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestWorld } from 'portalspace/testing';
import race from './index.ts';

await test('a whole round, in which one racer disconnects', async (t) => {
  const world = await createTestWorld({ plugins: [race] });
  t.after(() => world.close());
  const ada = await world.join('Ada');
  const bob = await world.join('Bob');
  ada.say('/race');
  bob.say('/race');
  await world.until(() => bob.hud['race/count']);
  bob.disconnect();

  await world.until(() => {
    const next = ada.hud['race/next'];
    if (next?.type === 'marker') {
      const heading = (Math.atan2(next.at.x - ada.position.x, next.at.y - ada.position.y) * 180) / Math.PI;
      ada.setInput({ forward: 1, run: true, heading });
    }
    return ada.messages.some((text) => text.startsWith('Ada finished'));
  });
  ada.setInput({});
  await world.tick(20 * 30);
  assert.deepEqual(Object.keys(ada.hud), ['race/scores']);
  assert.deepEqual(
    world.logs.filter(({ level }) => level === 'error'),
    [],
  );

  await world.restart();
  const scores = await (await world.fetch('/plugins/race/scores')).text();
  assert.match(scores, /^\[{"name":"Ada","seconds":\d\.?\d*}\]$/);
});
