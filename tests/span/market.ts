import { defineEvent, definePlugin, type Player, type Values } from '@portalspace/sdk';
import { LASTING } from './cluster.ts';

const Coin = defineEvent<string>('coin');
const Ahead = defineEvent<{ id: number; trip: number }>('ahead');

export const COINS_EACH = 3;

export interface Witness {
  random(): number;
  problem(text: string): void;
  /** A `flush` has resolved, so the database must have at least this. */
  saved(owner: number | 'game', key: string, count: number): void;
  opened(id: string): void;
  count(what: string): void;
}

const coinsIn = (values: Values) => values.get<string[]>('coins') ?? [];
const put = (values: Values, coin: string) => values.set('coins', [...coinsIn(values), coin]);

function take(values: Values) {
  const [coin, ...rest] = coinsIn(values);
  values.set('coins', rest);
  return coin as string | undefined;
}

/** Each coin has a name. It is in a purse, a lasting world's till, the game's bank, or the post. */
export const createMarket = (witness: Witness) =>
  definePlugin({
    name: 'market',
    apiVersion: 1,
    setup(ctx) {
      const { storage, worlds, world } = ctx;
      const pick = <T>(list: readonly T[]) => list[Math.floor(witness.random() * list.length)];
      const purse = (player: { id: number }) => storage.forPlayer(player);
      const command = (name: string, run: (player: Player) => unknown) =>
        ctx.commands.add(name, {
          help: name,
          run: async ({ player }) => {
            await run(player);
          },
        });

      async function go(player: Player, to: string) {
        if (!player.exists || to === world.id) return;
        const trip = (purse(player).get<{ trip: number }>('going')?.trip ?? 0) + 1;
        purse(player).set('going', { to, trip });
        worlds.send(Ahead, { id: player.id, trip }, to);
        const outcome = await player.travel(to);
        if (outcome === 'arrived' && player.exists) witness.problem(`${player.name} arrived, and is still here`);
        witness.count(outcome);
      }

      worlds.on(Coin, (coin) => put(storage, coin));
      worlds.on(Ahead, ({ id, trip }) => storage.set(`ahead/${id}`, trip));
      ctx.players.each((player) => {
        const going = purse(player).get<{ to: string; trip: number }>('going');
        if (going?.to === world.id && (storage.get<number>(`ahead/${player.id}`) ?? 0) < going.trip)
          witness.problem(`${player.name} reached ${world.id} before the event that was sent ahead`);
        if (purse(player).get('coins') === undefined)
          purse(player).set(
            'coins',
            Array.from({ length: COINS_EACH }, (_, n) => `${player.id}/${n}`),
          );
      });

      command('give', (player) => {
        const coin = take(purse(player));
        if (coin) put(purse(pick([...ctx.players.all()])), coin);
      });
      command('post', (player) => {
        const coin = take(purse(player));
        if (coin) worlds.send(Coin, coin, pick(LASTING));
      });
      command('collect', (player) => {
        const coin = take(storage);
        if (coin) put(purse(player), coin);
      });
      command('deposit', (player) =>
        worlds.storage.update<string[]>('coins', (bank = []) => {
          const coin = player.exists && take(purse(player));
          return coin ? [...bank, coin] : bank;
        }),
      );
      command('withdraw', async (player) => {
        let coin: string | undefined;
        await worlds.storage.update<string[]>('coins', (bank = []) =>
          player.exists ? ((coin = bank.shift()), bank) : bank,
        );
        if (coin) put(purse(player), coin);
      });
      command('peek', () => coinsIn(purse(pick(ctx.players.known()))));
      command('work', async (player) => {
        const count = (purse(player).get<number>('work') ?? 0) + 1;
        purse(player).set('work', count);
        if (
          await storage.flush().then(
            () => true,
            () => false,
          )
        )
          witness.saved(player.id, 'work', count);
      });
      command('tally', async () => {
        const count = await worlds.storage.increment('tally');
        if (
          await worlds.storage.flush().then(
            () => true,
            () => false,
          )
        )
          witness.saved('game', 'tally', count);
      });
      command('go', (player) => go(player, pick(worlds.list()).id));
      command('duel', async (player) => {
        const instance = await worlds.open('arena').catch(() => witness.count('unopened'));
        if (!instance) return;
        witness.opened(instance.id);
        await go(player, instance.id);
      });
      command('shut', async () => {
        const instance = pick(worlds.list().filter(({ template }) => template));
        if (instance) await worlds.close(instance.id).catch(() => witness.count('unclosed'));
      });
    },
  });
