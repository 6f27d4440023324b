import { defineData, defineEvent, defineService, type PluginContext } from 'portalspace';
import { expect, test } from 'vitest';
import { errorsIn, model, plugin, spin, startProbe, startWorld } from './support.ts';

const Bank = defineService<{ coins(): number; take(count: number): void }>('bank');
const Rung = defineEvent<object>('rung');
const Mood = defineData<string>('mood');

const bank = plugin('bank', (ctx) => {
  const coins = () => ctx.storage.get<number>('coins') ?? 100;
  ctx.services.provide(Bank, {
    coins,
    take(count) {
      ctx.storage.set('coins', coins() - count);
      ctx.players.tell(`Paid ${count}`);
    },
  });
});

const shopWith = (setup: (ctx: PluginContext) => unknown) => plugin('shop', setup, { dependencies: ['bank'] });
const keysIn = (ctx: PluginContext) => ctx.entities.find({ kind: 'spawned' }).map(({ key }) => key);

function buy(ctx: PluginContext, key: string) {
  ctx.services.get(Bank).take(30);
  ctx.entities.spawn({ key, model, at: '1,1' });
  ctx.storage.set('last', key);
}

function fail(): never {
  throw new Error('no');
}

async function startShop(setup: (ctx: PluginContext) => unknown = () => {}) {
  let ctx!: PluginContext;
  const world = await startWorld([bank, shopWith((given) => setup((ctx = given)))]);
  const ada = await world.join('Ada');
  const look = () => [ctx.services.get(Bank).coins(), keysIn(ctx), ctx.storage.get('last')];
  return { world, ada, look, shop: () => ctx };
}

test.each([
  ['loops for ever', spin],
  ['calls a handler that loops for ever', (ctx: PluginContext) => ctx.events.emit(Rung, {})],
  [
    'never stops writing',
    (ctx: PluginContext) => {
      for (const [ada] = ctx.players.all(); ;) ada.tell('again');
    },
  ],
])('a handler that %s is undone whole, and the one before it in that tick stands', async (_how, runAway) => {
  const { world, ada, look } = await startShop((ctx) => {
    ctx.events.on(Rung, spin);
    ctx.commands.add('hut', { help: '', run: () => buy(ctx, 'hut') });
    ctx.commands.add('castle', { help: '', run: () => [buy(ctx, 'castle'), runAway(ctx)] });
  });
  ada.say('/hut');
  ada.say('/castle');
  await world.tick(2);
  expect(errorsIn(world)).toEqual([expect.stringMatching(/^Plugin shop is disabled: .*endless loop/)]);
  expect(ada.messages).toEqual(['Paid 30', "/castle failed. The server's log has the details."]);
  await world.restart();
  expect(look()).toEqual([70, ['hut'], 'hut']);
});

test('a transaction that throws changes nothing, in any plugin', async () => {
  const { world, ada, look, shop } = await startShop((ctx) => buy(ctx, 'hut'));
  const ctx = shop();
  const [hut] = ctx.entities.find({ kind: 'spawned' });
  const [player] = ctx.players.all();
  let visits = 0;
  ctx.onUndo(() => (visits = -9));
  function wreck() {
    visits++;
    ctx.onUndo(() => visits--);
    hut.data.set(Mood, 'grim');
    hut.teleport('9,9');
    hut.remove();
    buy(ctx, 'hut');
    buy(ctx, 'castle');
    ctx.storage.delete('last');
    ctx.storage.forPlayer(player).set('title', 'Queen');
    ctx.ui.show(player, 'deed', { type: 'text', text: 'Yours' });
    ctx.players.set(player, { frozen: true });
    void player.teleport('50,50');
    fail();
  }
  expect(() => ctx.transaction(wreck)).toThrow('no');
  await world.tick(20);
  expect(look()).toEqual([70, ['hut'], 'hut']);
  expect([hut.exists, hut.position.x, hut.data.get(Mood)]).toEqual([true, 1, undefined]);
  expect([ada.messages, ada.hud, ada.position.x, player.traits.frozen]).toEqual([[], {}, 0, undefined]);
  expect([ctx.storage.forPlayer(player).keys(), visits]).toEqual([[], 0]);
  expect(ctx.entities.spawn({ key: 'hut', model, at: '1,1' })).toBe(hut);
  expect(errorsIn(world)).toEqual([]);
});

test('transactions nest, also in a setup, and cannot await', async () => {
  const { look, shop } = await startShop((ctx) =>
    ctx.transaction(() => {
      buy(ctx, 'hut');
      expect(() => ctx.transaction(() => [buy(ctx, 'castle'), ctx.storage.flush(), fail()])).toThrow('no');
    }),
  );
  const ctx = shop();
  expect(ctx.transaction(() => 7)).toBe(7);
  expect(() => ctx.transaction(async () => [await Promise.resolve(), buy(ctx, 'tower')])).toThrow(
    'A transaction cannot await',
  );
  await Promise.resolve();
  expect(look()).toEqual([70, ['hut'], 'hut']);
});

test('a setup that flushes and then throws leaves nothing, in its own storage or in that of a service', async () => {
  const { world, look } = await startShop((ctx) => ctx.storage.set('last', 'none'));
  const failing = shopWith(async (ctx) => {
    buy(ctx, 'hut');
    await ctx.storage.flush();
    buy(ctx, 'castle');
    await ctx.storage.flush();
    fail();
  });
  await expect(world.reload(failing)).rejects.toThrow('failed in setup: no');
  expect(look()).toEqual([100, [], 'none']);
});

test('a keyed entity lies dormant while its line is missing, and comes back with its data', async () => {
  const withLine = plugin('pets', (ctx) => ctx.entities.spawn({ key: 'cat', model, at: '1,1' }));
  const { world, ctx } = await startProbe({ plugins: [withLine] });
  const cats = () => ctx.entities.find({ kind: 'spawned' });
  cats()[0].data.set(Mood, 'sleepy');
  cats()[0].teleport('5,5');
  await world.reload(plugin('pets', () => {}));
  await world.tick(2);
  expect(cats()).toEqual([]);
  await world.reload(withLine);
  expect(cats().map((cat) => [cat.data.get(Mood), cat.position.x])).toEqual([['sleepy', 5]]);
});
