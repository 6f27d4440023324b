import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance, type Point } from 'portalspace';
import { builtInPlugins } from 'portalspace/plugins';
import { createTestWorld } from 'portalspace/testing';
import tour from './index.ts';

await test('the guide leads down to the cellar, and waits for a straggler', async (t) => {
  const world = await createTestWorld({ plugins: [...builtInPlugins, tour] });
  t.after(() => world.close());
  const guide = world.entities.find({ kind: 'spawned' }).find(({ key }) => key === 'guide')!;
  const ada = await world.join('Ada', { at: 'well' });
  ada.use(guide);
  await world.until(() => ada.dialog);
  ada.answer('Go on');

  // Ada dawdles until she is called, and then treads in the guide's footsteps.
  const trail: Point[] = [];
  await world.until(() => {
    trail.push(guide.position);
    while (trail.length > 1 && distance(ada.position, trail[0]) < 0.6) trail.shift();
    const heading = (Math.atan2(trail[0].x - ada.position.x, trail[0].y - ada.position.y) * 180) / Math.PI;
    ada.setInput({ forward: ada.messages.includes('Guide: Do keep up!') && trail.length > 1 ? 1 : 0, heading });
    if (ada.dialog) ada.answer('Go on');
    return ada.messages.includes('Guide: That was the tour!');
  });
  assert.equal(guide.position.cell, world.places.get('inn-cellar')?.cell);
  await world.until(() => guide.traits.prompt);
  assert.ok(distance(guide.position, world.places.get('well') as Point) < 1);
});

await test('ten reloads leave one guide', async (t) => {
  const world = await createTestWorld({ plugins: [tour] });
  t.after(() => world.close());
  for (let i = 0; i < 10; i++) await world.reload(tour);
  assert.equal(world.entities.find({ kind: 'spawned' }).length, 1);
});
