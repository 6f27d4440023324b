import { rulePlugins } from 'portalspace/plugins';
import { expect, test } from 'vitest';
import { errorsIn, plugin, startWorld } from './support.ts';

test("a plugin's own crate takes the place of the rules' for as long as it runs", async () => {
  const yard = plugin('yard', (ctx) => ctx.placements.add({ key: 'one', archetype: 'crate', position: '3,3' }));
  const loot = plugin('loot', (ctx) => ctx.archetypes.add('crate', { traits: { model: 'bundled:chest' } }));
  const world = await startWorld([...rulePlugins, yard]);
  await world.join('Ada');
  async function models() {
    await world.tick(3);
    return world.entities.find({ archetype: 'crate' }).map(({ model }) => model);
  }
  expect(await models()).toEqual(['bundled:crate']);
  await world.reload(loot);
  expect(await models()).toEqual(['bundled:chest']);
  await world.unload(loot);
  expect(await models()).toEqual(['bundled:crate']);
  expect(errorsIn(world)).toEqual([]);
});
