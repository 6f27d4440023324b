import { parseAmounts } from 'portalspace';
import { Creatures, Inventory } from 'portalspace/plugins';
import { expect, test } from 'vitest';
import { origin, startGame } from '../game/support.ts';
import { plugin } from '../plugins/support.ts';

const ITEMS = {
  coin: { name: 'Coin' },
  potion: { name: 'Potion' },
  'kb-1': { name: "Knight's blade" },
  berry: { name: 'Berry' },
  'red-key': { name: 'Key' },
  'blue-key': { name: 'Key' },
};
const SLIME = { name: 'Slime', model: 'bundled:slime', health: 5, behaviours: [] };
const defineItems = (ctx, items: object = ITEMS) => ctx.services.get(Inventory).define(ctx, items);

test.each([
  ['potion, 5 coin', { potion: 1, coin: 5 }],
  [' 5x coin ,, Potion ×2, herb x3,', { coin: 5, Potion: 2, herb: 3 }],
  ['2 xylophones, box 4, 0 coin', { xylophones: 2, 'box 4': 1 }],
])('the amounts in %j', (text, amounts) => {
  expect(Object.fromEntries(parseAmounts(text).map(({ name, count }) => [name, count]))).toEqual(amounts);
});

test.each([
  ['Potion, 5 Coin', { potion: 1, coin: 5 }],
  ['2 potions', { potion: 2 }],
  ['3 berries, knights blade', { berry: 3, 'kb-1': 1 }],
])('a chest that holds %j gives them', async (items, pack) => {
  const game = await startGame((ctx) => {
    defineItems(ctx);
    ctx.placements.add({ key: 'chest', archetype: 'chest', position: { x: 0, y: 1.5 }, props: { items } });
  });
  const [client, player] = await game.join('Ada', { at: origin });
  client.use(game.all('chest')[0]);
  await game.world.tick(2);
  expect(game.ctx.services.get(Inventory).packOf(player)).toEqual(pack);
});

test('placements wait for definitions that come later, and an exact name wins over a loose one', async () => {
  const game = await startGame((ctx) => {
    ctx.placements.add({ key: 'chest', archetype: 'chest', position: { x: 0, y: 1.5 }, props: { items: '2 Potions' } });
    ctx.placements.add({ key: 'den', archetype: 'spawner', position: { x: 9, y: 0 }, props: { archetype: 'Slime' } });
  });
  await game.join('Ada', { at: origin });
  const [chest] = game.all('chest');
  expect(chest.props).toMatchObject({ items: '2 Potions' });
  const options = { dependencies: ['inventory', 'creatures'] };
  function setup(ctx) {
    defineItems(ctx);
    ctx.services.get(Creatures).define(ctx, { slime: SLIME });
  }
  await game.world.reload(plugin('late', setup, options));
  await game.world.tick(60);
  expect(game.all('slime')).toHaveLength(1);
  expect(chest.props).toMatchObject({ items: '2 potion' });
  await game.world.reload(
    plugin('late', (ctx) => defineItems(ctx, { ...ITEMS, Potions: { name: 'A case' } }), options),
  );
  expect(chest.props).toMatchObject({ items: '2 Potions' });
});

test("a plugin's own kind works in nested properties and in commands", async () => {
  const spell = { type: 'text', names: 'spell' } as const;
  const game = await startGame((ctx) => {
    ctx.names.add('spell', 'fire-ball', 'Flaming orb');
    ctx.archetypes.add('wand', {
      props: { casts: { type: 'list', of: { type: 'group', of: { spell } } }, wire: { ...spell, open: true } },
      traits: { model: 'bundled:sword' },
    });
    const props = { casts: [{ spell: 'Flaming Orb' }, { spell: 'frost' }], wire: 'Fire Ball' };
    ctx.entities.spawn({ archetype: 'wand', at: origin, props });
    ctx.commands.add('cast', { help: '', args: { spell }, run: ({ player, args }) => player.tell(`= ${args.spell}`) });
  });
  expect(game.all('wand')[0].props).toEqual({ casts: [{ spell: 'fire-ball' }, { spell: 'frost' }], wire: 'Fire Ball' });
  const [client] = await game.join('Ada');
  client.say('/cast Fire Ball');
  await game.world.tick(2);
  client.say('/cast fier ball');
  await game.world.tick(2);
  expect(client.messages.join('\n')).toMatch(/= fire-ball\n.*no spell "fier ball". The nearest: fire-ball/);
});

test.each([
  [1, 1.2, false],
  [1, 0.5, true],
  [3, 1.8, true],
  [0.5, 0.5, false],
])('a portal of scale %d, passed at %d m, takes the walker: %s', async (scale, x, isTaken) => {
  const game = await startGame((ctx) => {
    const props = { to: '500,500' };
    ctx.placements.add({ key: 'way', archetype: 'portal', position: { x: 0, y: 8 }, props, traits: { scale } });
  });
  const [client, player] = await game.join('Ada', { at: { x, y: 0, heading: 0 } });
  client.setInput({ forward: 1 });
  await game.world.tick(90);
  expect(player.position.x > 400).toBe(isTaken);
});
