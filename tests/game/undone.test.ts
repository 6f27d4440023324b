import { Combat, Creatures } from 'portalspace/plugins';
import { expect, test } from 'vitest';
import { startGame } from './support.ts';

test('blows that are undone leave everyone alive, with their health', async () => {
  const { ctx, world } = await startGame((given) =>
    given.services
      .get(Creatures)
      .define(given, { rat: { name: 'Rat', model: 'bundled:slime', health: 9, behaviours: [] } }),
  );
  const ada = await world.join('Ada', { at: '50,50' });
  const player = ctx.players.find('Ada')!;
  const rat = ctx.entities.spawn({ archetype: 'rat', at: '5,5' });
  await world.tick(2);
  const combat = ctx.services.get(Combat);
  function massacre() {
    expect([combat.damage(rat, 999), combat.damage(player, 999)]).toEqual([9, 100]);
    throw new Error('second thoughts');
  }
  expect(() => ctx.transaction(massacre)).toThrow('second thoughts');
  await world.tick(150);
  expect([rat.exists, combat.healthOf(rat)?.now, combat.healthOf(player)?.now]).toEqual([true, 9, 100]);
  expect(ada.position.x).toBeCloseTo(50);
});
