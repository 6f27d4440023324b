import type { Migration, PluginContext } from 'portalspace';
import { expect, test } from 'vitest';
import { errorsIn, plugin, spin, startWorld } from './support.ts';

const rename = (from, to) => (values) => {
  values.set(to, values.get(from));
  values.delete(from);
};
const toCoins: Migration = {
  world: rename('gold', 'coins'),
  player: rename('gold', 'coins'),
  game: rename('gold', 'coins'),
};
const hundredfold = (values) => values.set('coins', values.get('coins') * 100);
const toCents: Migration = { world: hundredfold, player: hundredfold, game: hundredfold };

async function startBank() {
  let ctx!: PluginContext;
  const version = (migrations?: Migration[], more?: (given: PluginContext) => unknown) =>
    plugin('bank', async (given) => (await more?.(given), (ctx = given)), { migrations });
  const world = await startWorld([version()]);
  const [, bob] = [await world.join('Ada'), await world.join('Bob')];
  const [ada, away] = ['Ada', 'Bob'].map((name) => ({ id: ctx.players.find(name)!.id }));
  ctx.storage.set('gold', 1);
  ctx.storage.forPlayer(ada).set('gold', 2);
  ctx.storage.forPlayer(away).set('gold', 3);
  await ctx.worlds.storage.set('gold', 4);
  bob.leave();
  await world.tick();
  const read = async (key) => [
    ...[ctx.storage, ctx.storage.forPlayer(ada), ctx.storage.forPlayer(away)].map((values) => values.get(key)),
    await ctx.worlds.storage.get(key),
  ];
  return { world, version, read, ada, ctx: () => ctx };
}

test('each set goes through each migration once, whichever versions it was away for', async () => {
  const { world, version, read, ada, ctx } = await startBank();
  await world.reload(version([toCoins]));
  expect(ctx().storage.forPlayer(ada).get('coins')).toBe(2);
  await world.reload(version([toCoins, toCents]));
  expect(await read('coins')).toEqual([100, 200, 300, 400]);
  await world.restart();
  await world.reload(version([toCoins, toCents]));
  expect(await read('coins')).toEqual([100, 200, 300, 400]);
  expect(ctx().storage.keys()).toEqual(['coins']);
  expect(errorsIn(world)).toEqual([]);
});

test("a newcomer's values start at the latest version", async () => {
  const { world, version, ctx } = await startBank();
  await world.reload(version([toCoins, toCents]));
  await world.join('Cy');
  const cy = { id: ctx().players.find('Cy')!.id };
  ctx().storage.forPlayer(cy).set('coins', 5);
  await world.restart();
  expect(ctx().storage.forPlayer(cy).get('coins')).toBe(5);
});

test('setup reads migrated values, and the old version its own until setup has succeeded', async () => {
  const { world, version, read, ctx } = await startBank();
  const old = ctx();
  const seen: unknown[] = [];
  await world.reload(
    version([toCoins], async ({ storage }) => {
      storage.set('opened', true);
      seen.push(storage.get('coins'), old.storage.get('gold'));
      await Promise.resolve();
      old.storage.set('gold', 9);
    }),
  );
  expect(seen).toEqual([1, 1]);
  expect(await read('coins')).toEqual([9, 2, 3, 4]);
});

test.each([
  ['throws', [toCoins, { player: rename('absent', 'other') }], /migrations\[1\]\.player of bank failed/],
  ['awaits', [{ world: (async () => {}) as () => unknown }], /cannot await/],
  ['never ends', [{ world: spin }], /./],
  ['is misspelt', [{ players: rename('gold', 'coins') }], /players/],
])('a version whose migration %s does not start, and changes nothing', async (_, migrations, message) => {
  const { world, version, read } = await startBank();
  await expect(world.reload(version(migrations as Migration[]))).rejects.toThrow(message);
  expect(await read('gold')).toEqual([1, 2, 3, 4]);
});

test('a setup that fails after a flush puts the old shape back', async () => {
  const { world, version, read } = await startBank();
  const failing = version([toCoins], ({ storage }) => {
    storage.set('coins', 7);
    void storage.flush();
    throw new Error('late');
  });
  await expect(world.reload(failing)).rejects.toThrow('late');
  expect(await read('gold')).toEqual([1, 2, 3, 4]);
});

test('an undone transaction leaves the values migrated once', async () => {
  const { world, version, read, ada, ctx } = await startBank();
  await world.reload(version([toCoins, toCents]));
  const spend = () => {
    ctx().storage.forPlayer(ada).set('coins', 0);
    throw new Error('no');
  };
  expect(() => ctx().transaction(spend)).toThrow('no');
  expect(await read('coins')).toEqual([100, 200, 300, 400]);
});

test('an older version is refused once values have been migrated', async () => {
  const { world, version, read } = await startBank();
  await world.reload(version([toCoins]));
  await read('coins');
  await expect(world.reload(version())).rejects.toThrow('stored at version 1, and it has only 0 migrations');
  expect(await read('coins')).toEqual([1, 2, 3, 4]);
});

test('kept state crosses a reload, gains new members, and ignores a version that fails', async () => {
  let state;
  const version = (initial, fails = false) =>
    plugin('match', (ctx) => {
      const kept = ctx.keep('match', initial);
      if (fails) throw new Error('broken');
      state = kept;
    });
  const world = await startWorld([version({ score: 0, teams: new Map() })]);
  state.score = 2;
  state.teams.set('red', 1);
  await expect(world.reload(version({ score: 0, stray: 1 }, true))).rejects.toThrow('broken');
  await world.reload(version({ score: 0, teams: new Map(), round: 1 }));
  expect(state).toEqual({ score: 2, teams: new Map([['red', 1]]), round: 1 });
  await world.restart();
  expect(state.score).toBe(0);
});
