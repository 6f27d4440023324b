import { createRandom } from '@portalspace/space';
import { Combat, Inventory, rulePlugins } from 'portalspace/plugins';
import { expect, test } from 'vitest';
import { floatersOf, startGame } from './support.ts';

const ITEMS = {
  coin: { name: 'Coin' },
  gem: { name: 'Gem', model: 'bundled:herb' },
  axe: { name: 'Axe', model: 'bundled:sword', slot: 'hand', weapon: { damage: 9, range: 3, cooldownSeconds: 1 } },
  oath: { name: 'Oath', bound: true },
  tonic: { name: 'Tonic', heals: 30 },
};
const define = (ctx) => ctx.services.get(Inventory).define(ctx, ITEMS);
const PANEL = 'inventory/pack';

const buttonsOf = ({ hud }) => hud[PANEL]?.sections.flatMap(({ cells, buttons }) => [...cells, ...buttons]) ?? [];

test('the panel equips, uses, gives and drops, and keeps what is bound', async () => {
  const { world, ctx, join, all } = await startGame(define);
  const [inventory, combat] = [ctx.services.get(Inventory), ctx.services.get(Combat)];
  const [[client, ada], [other, bea]] = [await join('Ada'), await join('Bea')];
  for (const item of ['axe', 'oath', 'tonic', 'coin', 'coin', 'coin']) inventory.add(ada, item);
  await world.tick(2);
  client.act('KeyI');
  async function press(...labels: string[]) {
    for (const wanted of labels) {
      await world.tick();
      client.press(PANEL, buttonsOf(client).find(({ label }) => label === wanted).id);
    }
    await world.tick(8);
  }
  const carried = () =>
    [...other.entities.values()].filter(({ attachment }) => attachment?.entityId === ada.id).map(({ model }) => model);

  await press('Oath');
  expect([carried(), client.hud[PANEL].sections[0].text]).toEqual([
    ['bundled:sword'],
    expect.stringContaining('Strikes for 9'),
  ]);
  expect(client.hud[PANEL].sections.at(-1).buttons).toEqual([]);
  await press('Axe', 'Take off');
  expect([carried(), combat.weaponsOf(ada)[0].damage]).toEqual([[], 4]);
  await press('Tonic', 'Use');
  expect(floatersOf(client)).toContain('You are not hurt');
  combat.damage(ada, 50);
  await press('Use', 'Coin', 'Give one to Bea', 'Drop all');
  expect([combat.healthOf(ada)?.now, inventory.packOf(ada), inventory.packOf(bea)]).toEqual([
    80,
    { axe: 1, oath: 1 },
    { coin: 1 },
  ]);
  other.use(all('inventory.pile')[0]);
  await world.tick();
  expect([inventory.count(bea, 'coin'), inventory.lying()]).toEqual([3, []]);
  expect(() => inventory.add(ada, 'cion')).toThrow('There is no item "cion". There are: coin');
  expect(() => inventory.give(bea, ada, 'coin', -1)).toThrow('whole number');
});

async function startWithPack(pack: Record<string, number>) {
  const game = await startGame(define);
  const inventory = game.ctx.services.get(Inventory);
  const [[client, ada], [other, bea]] = [await game.join('Ada'), await game.join('Bea')];
  for (const [item, count] of Object.entries(pack)) inventory.add(ada, item, count);
  await game.world.tick(2);
  client.act('KeyI');
  await game.world.tick();
  /** Clicks wherever a label now is, on whatever each later click finds there. */
  async function click(label: string, times = 1) {
    const place = buttonsOf(client).findIndex((button) => button.label === label);
    for (let i = 0; i < times; i++) {
      client.press(PANEL, buttonsOf(client)[place].id);
      await game.world.tick();
    }
  }
  const inventoryNow = () => game.ctx.services.get(Inventory);
  return { ...game, inventory, inventoryNow, client, other, ada, bea, click };
}

test('a click too many acts on nothing else, and every button keeps its place', async () => {
  const { inventory, client, ada, bea, click } = await startWithPack({ tonic: 3, coin: 40, gem: 2, axe: 1 });
  const labels = () => buttonsOf(client).map(({ label }) => label);
  const shown = labels();
  await click('Drop all', 3);
  expect([inventory.packOf(ada), labels()]).toEqual([{ coin: 40, gem: 2, axe: 1 }, shown]);
  await click('Gem');
  await click('Give one to Bea', 5);
  expect([inventory.packOf(ada), inventory.packOf(bea)]).toEqual([{ coin: 40, axe: 1 }, { gem: 2 }]);
});

test('a friend who rejoins keeps one button, and those who have gone make room', async () => {
  const { world, join, inventory, client, other, click } = await startWithPack({ coin: 40 });
  const gifts = () => buttonsOf(client).filter(({ label }) => label.startsWith('Give'));
  const [stale] = gifts();
  let [visitor, player] = [other, undefined];
  async function replaceVisitor(name: string) {
    visitor.leave();
    await world.tick();
    [visitor, player] = await join(name);
    await world.tick(20);
  }
  for (let i = 0; i < 8; i++) await replaceVisitor('Bea');
  expect(gifts().map(({ label, disabled }) => [label, !!disabled])).toEqual([['Give one to Bea', false]]);
  await click('Give one to Bea');
  expect(inventory.count(player, 'coin')).toBe(1);
  for (let i = 1; i <= 8; i++) await replaceVisitor(`Guest ${i}`);
  client.press(PANEL, stale.id);
  await click('Give one to Guest 8');
  expect([gifts().length, inventory.count(player, 'coin')]).toEqual([8, 1]);
});

test('an amount can be chosen, both sides are told, and a late press takes no more than it showed', async () => {
  const { world, inventory, client, other, ada, bea, click } = await startWithPack({ coin: 40 });
  await click('+10', 3);
  await click('−1', 5);
  await click('Give 25 to Bea', 2);
  expect([client.messages, other.messages]).toEqual([['You gave Coin ×25 to Bea.'], ['Ada gave you Coin ×25.']]);
  const dropAll = buttonsOf(client).find(({ label }) => label === 'Drop all');
  inventory.add(ada, 'coin', 100);
  client.press(PANEL, dropAll.id);
  await world.tick();
  expect([inventory.count(ada, 'coin'), inventory.count(bea, 'coin')]).toEqual([115, 25]);
});

test('when the ground is full, loot still falls, others still drop, and the litterer gets the oldest back', async () => {
  const game = await startWithPack({ coin: 2000 });
  game.inventory.add(game.bea, 'gem', 3);
  for (let i = 0; i < 2000; i++) game.inventory.drop(game.ada, 'coin');
  await game.world.restart();
  const inventory = game.inventoryNow();
  const [, bea] = await game.join('Bea');
  const far = { ...bea.position, x: 50 };
  expect([inventory.drop(bea, 'gem'), inventory.drop(bea, 'gem'), inventory.spill(far, 'axe')]).toEqual([
    true,
    true,
    true,
  ]);
  const lying = (wanted: string) => inventory.lying().filter(({ item }) => item === wanted).length;
  expect([lying('coin'), inventory.count(game.ada, 'coin'), lying('gem'), lying('axe')]).toEqual([1998, 2, 2, 1]);
});

test('what an undone transaction dropped or spilled cannot be picked up, and goes', async () => {
  const { world, ctx, all, inventory, client, ada } = await startWithPack({ coin: 5 });
  const fail = () =>
    ctx.transaction(() => {
      inventory.drop(ada, 'coin', 4);
      inventory.add(ada, 'axe');
      throw new Error('undone');
    });
  expect(fail).toThrow('undone');
  inventory.drop(ada, 'coin');
  expect(fail).toThrow('undone');
  await world.tick(2);
  for (const pile of all('inventory.pile')) client.use(pile);
  await world.tick(301);
  expect([inventory.packOf(ada), inventory.lying(), world.entities.find({ kind: 'spawned' })]).toEqual([
    { coin: 5 },
    [],
    [],
  ]);
});

test('a chest has a share for each player, once, and a herb grows again', async () => {
  const game = await startGame((ctx) => {
    define(ctx);
    ctx.placements.add({ key: 'chest', archetype: 'chest', position: '0,2', props: { items: '5 coin, axe' } });
    ctx.placements.add({
      key: 'herb',
      archetype: 'pickup',
      position: '2,0',
      props: { items: 'gem', refillSeconds: 3 },
    });
  });
  const { world, all } = game;
  const packs = [];
  for (const restarts of [true, false]) {
    const players = [await world.join('Ada'), await world.join('Bea')];
    await world.tick(restarts ? 31 : 125);
    for (const player of [...players, ...players])
      for (const [thing] of [all('chest'), all('pickup')]) player.use(thing);
    await world.tick();
    packs.push(...players.map(game.ctx.services.get(Inventory).packOf));
    if (restarts) await world.restart();
  }
  expect(packs).toEqual([1, 1, 2, 2].map((gem) => ({ coin: 5, axe: 1, gem })));
});

test.for([1, 2])(
  'pick-ups, gifts, deaths, reloads and restarts all at once conserve every item (seed %i)',
  async (seed) => {
    const game = await startGame(define, { seed, settings: { inventory: { dropOnDeath: true } } });
    const { world } = game;
    const random = createRandom(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const inventory = () => game.ctx.services.get(Inventory);
    const clients = new Map();
    const ids: { id: number }[] = [];
    const seen = new Set<string>();
    const join = async (name: string) => clients.set(name, await world.join(name));

    for (const name of ['Ada', 'Bea', 'Cy', 'Di']) {
      await join(name);
      const player = game.ctx.players.find(name)!;
      ids.push({ id: player.id });
      for (const [item, count] of Object.entries({ coin: 9, gem: 3, axe: 1, oath: 1 }))
        inventory().add(player, item, count);
    }
    function totals() {
      const sums = {};
      const held = ids.flatMap((id) => Object.entries(inventory().packOf(id)));
      for (const [item, count] of [
        ...held,
        ...inventory()
          .lying()
          .map((pile) => [pile.item, pile.count]),
      ])
        sums[item] = (sums[item] ?? 0) + count;
      return sums;
    }

    function act(client, pile) {
      const roll = random();
      const { id } = pick(buttonsOf(client)) ?? {};
      if (roll < 0.25 && pile) client.use(pile);
      else if (id) {
        // Twice, as an impatient finger does.
        for (const _ of roll < 0.5 ? [1, 2] : [1]) client.press(PANEL, id);
        seen.add(id.split(' ')[0]);
      } else if (!client.hud[PANEL] && client.actions.some(({ key }) => key === 'KeyI')) client.act('KeyI');
    }

    for (let step = 0; step < 300; step++) {
      const pile = pick(game.all('inventory.pile'));
      for (const client of clients.values()) act(client, pile);
      const roll = random();
      const name = pick([...clients.keys()]);
      if (roll < 0.01) {
        game.ctx.services.get(Combat).damage(game.ctx.players.find(name)!, 1000);
        seen.add('death');
      } else if (roll < 0.03) {
        const { name: reloaded } = pick([game.content, { name: 'inventory' }, { name: 'combat' }]);
        await world.reload({ ...[...rulePlugins, game.content].find((plugin) => plugin.name === reloaded)! });
        seen.add('reload');
      } else if (roll < 0.04) {
        await world.restart();
        for (const other of clients.keys()) await join(other);
        seen.add('restart');
      } else if (roll < 0.06) {
        clients.get(name)[pick(['leave', 'disconnect'])]();
        await world.tick();
        await join(name);
      }
      await world.tick();
      if (pile && !pile.exists) seen.add('pick-up');
      expect(totals(), `step ${step}`).toEqual({ coin: 36, gem: 12, axe: 4, oath: 4 });
      expect(game.all('inventory.pile')).toHaveLength(inventory().lying().length);
    }
    expect([...seen]).toEqual(expect.arrayContaining(['pick-up', 'give', 'drop', 'death', 'reload', 'restart']));
  },
);
