// `/open` counts every coin in the game, and then has everyone trade, drop and travel on every tick.
import { defineEvent, definePlugin } from 'portalspace';
import { Inventory } from 'portalspace/plugins';

const Opened = defineEvent('market.opened');

export default definePlugin({
  name: 'market',
  apiVersion: 1,
  dependencies: ['inventory'],
  async setup(ctx) {
    const { worlds, random, players } = ctx;
    const inventory = ctx.services.get(Inventory);
    inventory.define(ctx, { coin: { name: 'Coin' } });
    const sum = (counts: number[]) => counts.reduce((a, b) => a + b, 0);
    if (!ctx.world.template)
      await worlds.storage.set(`lying/${ctx.world.id}`, sum(inventory.lying().map(({ count }) => count)));

    players.each((player) => {
      const values = ctx.storage.forPlayer(player);
      if (!values.get('journeys')) inventory.add(player, 'coin', 1000);
      values.set('journeys', (values.get<number>('journeys') ?? 0) + 1);
    });

    ctx.commands.add('open', {
      help: 'Count, and then trade',
      async run({ player }) {
        const known = players.known();
        const lying = sum((await worlds.storage.top('lying/')).map(({ value }) => value));
        const coins = lying + sum(known.map((one) => inventory.count(one as never, 'coin')));
        const journeys = sum(known.map((one) => ctx.storage.forPlayer(one).get<number>('journeys')));
        player.tell(JSON.stringify({ coins, lying, journeys }));
        await Promise.all([worlds.open('arena'), worlds.open('arena')]);
        for (const { id } of worlds.list()) worlds.send(Opened, null, id);
      },
    });

    worlds.on(Opened, () =>
      ctx.events.on('tick', async () => {
        const here = players.all();
        for (const player of here) {
          if (random.next() < 0.4) void player.travel(random.pick(worlds.list()).id);
          inventory.give(player, random.pick(here), 'coin', random.integer(1, 9));
          if (random.next() < 0.3) inventory.drop(player, 'coin', random.integer(1, 3));
        }
        const journeys = sum(players.known().map((one) => ctx.storage.forPlayer(one).get<number>('journeys')));
        await ctx.storage.flush();
        players.tell(`saved ${journeys}`);
      }),
    );
  },
});
