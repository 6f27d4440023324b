import { expect, test } from 'vitest';
import { builtInPlugins, Inventory, rulePlugins } from '@portalspace/rules';
import { definePlugin } from '@portalspace/sdk';
import { createTestWorld } from '@portalspace/testing';
import { openGame, WORLDS } from './support.ts';

const plugin = (name, setup, more = {}) => definePlugin({ name, apiVersion: 1, setup, ...more });

test('a traveller keeps their id and values, leaves one world before joining the next, and comes back there', async () => {
  const heard: string[] = [];
  const diary = plugin('diary', (ctx) => {
    for (const event of ['playerJoined', 'playerLeft'])
      ctx.events.on(event, (player) => {
        const values = ctx.storage.forPlayer(player);
        values.set('steps', (values.get('steps') ?? 0) + 1);
        heard.push(`${event} ${ctx.world.id} ${values.get('steps')}`);
      });
    ctx.ui.show('everyone', ctx.world.id, { type: 'text', text: 'here' });
  });
  const game = await openGame({ plugins: [diary] });
  const [ada, bob] = [await game.join('Ada'), await game.join('Bob')];
  heard.length = 0;
  game.handle(ada).tell('Goodbye');
  expect(await game.travel(ada, 'hills')).toBe('arrived');
  expect(heard).toEqual(['playerLeft lobby 2', 'playerJoined hills 3']);
  ada.say('Anyone?');
  ada.setInput({ forward: 1, heading: 0 });
  await game.tick(30);
  expect(ada).toMatchObject({ world: 'hills', messages: ['Goodbye', 'Anyone?'], position: { x: 100 } });
  expect(ada.position.y).toBeGreaterThan(1);
  expect([Object.keys(ada.hud), bob.messages, [...bob.entities.keys()]]).toEqual([['diary/hills'], [], [bob.id]]);

  await game.restart();
  const again = await game.join('Ada');
  expect(again).toMatchObject({ id: ada.id, world: 'hills', position: { x: 100 } });
  expect(again.position.y).toBeGreaterThan(1);
  expect((await game.join('Cy')).world).toBe('lobby');
  expect(game.complaints()).toEqual([]);
});

test('only the world that a player is in or last left changes their values, and any finds them', async () => {
  const game = await openGame();
  const [ada, bob] = [await game.join('Ada'), await game.join('Bob')];
  const [lobby, hills] = ['lobby', 'hills'].map((id) => game.copies.get(id));
  const kept = lobby.storage.forPlayer(ada);
  kept.set('gold', 5);
  await game.travel(ada, 'hills', { x: 3, y: 4 });
  expect(ada.position).toMatchObject({ x: 3, y: 4 });
  ada.leave();
  await game.tick();
  hills.storage.forPlayer(ada).set('gold', 6);
  expect(() => kept.set('gold', 0)).toThrow("Ada's values are held by the world hills");
  expect(() => kept.delete('gold')).toThrow('can only read');
  expect(kept.get('gold')).toBe(6);
  expect(hills.players.known()).toEqual([
    { id: ada.id, name: 'Ada', world: 'hills', online: false },
    { id: bob.id, name: 'Bob', world: 'lobby', online: true },
  ]);
  expect([lobby.players.findKnown('ADA').id, lobby.players.findKnown(bob.id).name]).toEqual([ada.id, 'Bob']);
  expect(lobby.players.findKnown('Nobody')).toBeUndefined();
});

test('a journey that cannot be made says why, and leaves the player where they were', async () => {
  const gate = plugin('gate', (ctx) => {
    if (ctx.world.id === 'hills')
      ctx.events.on('playerAdmitted', ({ name, refuse }) => name === 'Bob' && refuse('Not you.'));
  });
  const game = await openGame({ plugins: [gate] });
  const [ada, bob] = [await game.join('Ada'), await game.join('Bob')];
  for (const [to, at] of [['hils'], ['arena'], ['arena#9'], ['hills', 'atlantis']])
    expect(await game.travel(ada, to, at)).toBe('unreachable');
  expect(game.complaints()).toEqual([
    expect.stringContaining('Did you mean "hills"?'),
    expect.stringContaining("ctx.worlds.open('arena')"),
    expect.stringContaining('arena#9 is not open'),
    expect.stringContaining('"atlantis" is not a place'),
  ]);
  expect([await game.travel(bob, 'hills'), bob.messages, bob.world, ada.world]).toEqual([
    'interrupted',
    ['Not you.'],
    'lobby',
    'lobby',
  ]);
  await expect(game.worlds.open('arnea')).rejects.toThrow('Did you mean "arena"?');
  await expect(game.worlds.open('hills')).rejects.toThrow('instanced: true');
});

test('in a test of one world, the others are unknown', async () => {
  const world = await createTestWorld({ world: { type: 'flat' } });
  const ada = await world.join('Ada');
  expect([await world.travel(ada, 'arena'), await world.travel(ada, 'world', '5,5')]).toEqual([
    'unreachable',
    'arrived',
  ]);
  await expect(world.worlds.open('arena')).rejects.toThrow('There is no template "arena"');
  await world.close();
});

test('the later of two journeys wins, one who leaves stays behind, and one whose link dropped is taken along', async () => {
  const game = await openGame();
  const { id } = await game.worlds.open('arena');
  const [ada, bob, cy] = [await game.join('Ada'), await game.join('Bob'), await game.join('Cy')];
  const outcomes = [game.handle(ada).travel('hills'), ...[ada, bob, cy].map((who) => game.handle(who).travel(id))];
  bob.leave();
  cy.disconnect();
  await game.tick(2);
  expect(await Promise.all(outcomes)).toEqual(['interrupted', 'arrived', 'interrupted', 'arrived']);
  expect(game.worlds.list().map(({ players }) => players)).toEqual([0, 0, 2]);
  expect([(await game.join('Cy')).world, (await game.join('Bob')).world]).toEqual([id, 'lobby']);
});

test('a journey waits for a reload, so a setup that fails takes back what it wrote', async () => {
  const game = await openGame({ worlds: { lobby: WORLDS.lobby, hills: { ...WORLDS.hills, plugins: ['probe'] } } });
  const ada = await game.join('Ada');
  let fail;
  const slow = plugin('slow', async (ctx) => {
    ctx.storage.forPlayer(ada).set('gift', 1);
    await ctx.storage.flush();
    await new Promise((_resolve, reject) => (fail = reject));
  });
  const reloaded = game.reload(slow).catch(({ message }) => message);
  await game.until(() => fail);
  const outcome = game.handle(ada).travel('hills');
  await game.tick(5);
  expect(ada.world).toBe('lobby');
  fail(new Error('Oops'));
  await game.tick(2);
  expect([await outcome, await reloaded]).toEqual(['arrived', expect.stringContaining('Oops')]);
  let gift;
  await game.reload(plugin('slow', (ctx) => (gift = ctx.storage.forPlayer(ada).keys())));
  expect(gift).toEqual([]);
});

test('portals cross to a world, to a place in it, or to a new instance', async () => {
  const doors = plugin(
    'doors-out',
    (ctx) => {
      const place = (y, props) => ctx.entities.spawn({ archetype: 'portal', at: { x: ctx.world.spawn.x, y }, props });
      if (ctx.world.id === 'lobby') place(4, { world: 'hills' });
      if (ctx.world.id === 'hills') place(4, { world: 'arena', to: '7,8' });
      expect(() => place(0, {})).toThrow('to: it is missing');
    },
    { dependencies: ['portals'] },
  );
  const game = await openGame({ plugins: [...rulePlugins, doors] });
  const ada = await game.join('Ada');
  for (const next of ['hills', 'arena#1']) {
    ada.setInput({ forward: 1, heading: 0 });
    await game.until(() => ada.world === next, { seconds: 5 });
  }
  expect(ada.position).toMatchObject({ x: 7, y: 8 });
  expect(game.complaints()).toEqual([]);
});

test("in a game the travel commands are for builders unless it asks, and a bookmark is one world's", async () => {
  const game = await openGame({ plugins: builtInPlugins });
  const [ada, bob] = [await game.join('Ada', { role: 'builder' }), await game.join('Bob')];
  for (const line of ['/bookmark home', '/tp 9,9', '/recall home', '/summon Ada', '/world hills']) bob.say(line);
  for (const line of ['/bookmark home', '/world hills']) ada.say(line);
  await game.tick(3);
  ada.say('/recall home');
  await game.tick(3);
  expect([bob.world, bob.position.x, ada.world, ada.position.x]).toEqual(['lobby', 0, 'hills', 100]);
  expect(ada.messages.at(-1)).toContain('no bookmarks');
  expect(await bob.complete('/reca')).toEqual([]);

  const asking = await openGame({ plugins: builtInPlugins, settings: { travel: { recall: 'player' } } });
  expect(await (await asking.join('Bob')).complete('/reca')).toHaveLength(1);
});

test.each([1, 2])('no journey, drop, gift, tab, reload or restart loses or doubles a coin (seed %i)', async (seed) => {
  const packs = new Map();
  const mint = plugin(
    'mint',
    (ctx) => {
      const inventory = ctx.services.get(Inventory);
      inventory.define(ctx, { coin: { name: 'Coin' } });
      packs.set(ctx.world.id, inventory);
    },
    { dependencies: ['inventory'] },
  );
  const game = await openGame({ plugins: [...rulePlugins, mint] });
  let state = seed;
  const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
  const names = ['Ada', 'Bob', 'Cy', 'Di'];
  const players = new Map();
  const joinAll = async () => {
    for (const name of names) players.set(name, await game.join(name));
  };
  await joinAll();
  for (const player of players.values()) packs.get('lobby').add(game.handle(player), 'coin', 50);

  const deeds = [
    (who) => void game.handle(who).travel(pick(game.worlds.list()).id),
    (who) => void game.handle(who).travel(pick(game.worlds.list()).id),
    (who) => packs.get(who.world).drop(game.handle(who), 'coin', 2),
    (who) => packs.get(who.world).give(game.handle(who), pick(game.copies.get(who.world).players.all()), 'coin'),
    (who) =>
      game
        .entitiesOf(who.world)
        .find({ archetype: 'inventory.pile' })
        .slice(0, 1)
        .forEach((pile) => who.use(pile)),
    async (who) => players.set(who.name, await game.join(who.name)),
    async (who) => (
      who[pick(['leave', 'disconnect'])](),
      await game.tick(),
      players.set(who.name, await game.join(who.name))
    ),
  ];
  for (let round = 1; round <= 150; round++) {
    if (game.worlds.list().length < 4) await game.worlds.open('arena');
    for (let deed = 0; deed < 3; deed++) await pick(deeds)(players.get(pick(names)));
    if (round % 30 === 10) await game.reload('inventory');
    if (round % 30 === 20) void game.copies.get('lobby').worlds.close(game.worlds.list().at(-1).id);
    if (round % 50 === 0) await game.restart().then(joinAll);
    await game.tick();
    const lying = game.worlds.list().flatMap(({ id }) => packs.get(id).lying());
    const held = [...players.values()].map((who) => packs.get('lobby').count(who, 'coin'));
    expect(
      [...lying.map(({ count }) => count), ...held].reduce((a, b) => a + b),
      `round ${round}`,
    ).toBe(200);
  }
  expect(game.complaints().filter((text) => !text.includes('is not open'))).toEqual([]);
});
