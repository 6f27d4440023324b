import { join } from 'node:path';
import { Game } from '@portalspace/runtime';
import { openStore, restoreBackup, writeBackup } from '@portalspace/store';
import { expect, test } from 'vitest';
import { STORE_WORKER } from '../store/support.ts';
import { scratchFolder } from '../support/fixture.ts';

const GROUND = { groundAt: () => ({ ok: true, z: 0, normal: { x: 0, y: 0, z: 1 }, waterDepth: 0 }) as const };

/** Runs a game of these worlds on a data folder, and stops it. */
async function play(folder: string, ids: string[], work: (game) => unknown) {
  const warnings: string[] = [];
  const log = {
    debug() {},
    info() {},
    warn: (_, text) => warnings.push(text),
    error: (_, text) => warnings.push(text),
  };
  const store = await openStore({ folder, worker: STORE_WORKER, log });
  const game = new Game({
    worlds: ids.map((id) => ({ id })),
    storage: await store.openGame(ids),
    log,
    optionsOf: () => ({ seed: 1, log, terrain: GROUND, spawn: { x: 0, y: 0 } }),
  });
  try {
    await game.start();
    return await work({
      game,
      warnings,
      shared: game.first.runtime.saves.records.valuesOf('ours'),
      async enter(key: string) {
        const identity = { key, name: key, model: 'bundled:villager', role: 'player', can: () => true } as const;
        const { value } = (await game.join(identity, { send() {}, close() {} })) as any;
        const { runtime, id: world } = value.world;
        runtime.sync();
        return { id: value.entityId, world, values: runtime.saves.storageOf('ours').forPlayer({ id: value.entityId }) };
      },
    });
  } finally {
    await game.close();
    await store.close();
  }
}

test('players keep their values when worlds are added, reordered, removed, renamed and restored', async () => {
  const data = await scratchFolder();
  await play(data, ['isle'], async ({ enter, shared }) => {
    (await enter('ada')).values.set('gold', 1);
    shared.set('record', 9);
  });
  await play(data, ['lobby', 'isle', 'hills'], async ({ enter, game }) => {
    const [ada, bob] = [await enter('ada'), await enter('bob')];
    bob.values.set('gold', 2);
    expect([ada.world, bob.world, await game.travel('bob', 'hills')]).toEqual(['isle', 'lobby', 'arrived']);
  });
  const check = (folder, ids, worlds) =>
    play(folder, ids, async ({ enter, shared, warnings }) => {
      const found = [await enter('ada'), await enter('bob')].map(({ id, world, values }) => [
        id,
        world,
        values.get('gold'),
      ]);
      expect([found, shared.get('record'), warnings]).toEqual([
        [
          [1, worlds[0], 1],
          [3, worlds[1], 2],
        ],
        9,
        [],
      ]);
    });
  await check(data, ['lobby', 'hills'], ['lobby', 'hills']);

  const store = await openStore({ folder: data, worker: STORE_WORKER, log: console });
  for (const [from, to] of [
    ['isle', 'home'],
    ['hills', 'downs'],
  ])
    await store.savedWorlds.move(
      (await store.savedWorlds.list()).find(({ id }) => id === from),
      to,
    );
  await store.close();
  const [backup, restored] = [join(await scratchFolder(), 'game.backup'), await scratchFolder()];
  await writeBackup(data, backup, STORE_WORKER);
  await restoreBackup(restored, backup, STORE_WORKER);
  await check(restored, ['hub', 'downs'], ['hub', 'downs']);
});

test('two worlds that each had players become one game, and a value that both had is kept aside', async () => {
  const data = await scratchFolder();
  for (const [world, keys] of [
    ['north', ['ada', 'bob', 'cy']],
    ['south', ['di', 'bob']],
  ] as const)
    await play(data, [world], async ({ enter }) => {
      for (const key of keys) {
        const { values } = await enter(key);
        values.set('gold', `${key} ${world}`);
        values.set(world, true);
      }
    });
  for (const warned of [[expect.stringContaining('The 1 from south are kept under south-replaced')], []])
    await play(data, ['south', 'north'], async ({ enter, warnings }) => {
      const [bob, di] = [await enter('bob'), await enter('di')];
      expect([bob.id, bob.values.keys(), bob.values.get('gold')]).toEqual([3, ['gold', 'north', 'south'], 'bob north']);
      expect([di.id, di.world, di.values.get('gold'), warnings]).toEqual([7, 'south', 'di south', warned]);
    });
  await play(data, ['south-replaced'], async ({ enter }) =>
    expect((await enter('bob')).values.get('gold')).toBe('bob south'),
  );
});

test("an island's saves that are moved into a game that was tried out first keep their ids and game-wide values", async () => {
  const data = await scratchFolder();
  await play(data, ['island'], async ({ enter, shared }) => {
    for (const key of ['ada', 'bob']) (await enter(key)).values.set('gold', 500);
    shared.set('record', 9);
  });
  await play(data, ['lobby', 'isle'], async ({ enter, shared }) => {
    (await enter('bob')).values.set('gold', 0);
    shared.set('record', 1);
  });
  const store = await openStore({ folder: data, worker: STORE_WORKER, log: console });
  await store.savedWorlds.move((await store.savedWorlds.list())[0], 'isle');
  await store.close();
  for (const warned of [[expect.stringContaining('The 2 from lobby are kept under lobby-replaced')], []])
    await play(data, ['lobby', 'isle'], async ({ enter, shared, warnings }) => {
      const { id, world, values } = await enter('bob');
      expect([id, world, values.get('gold'), shared.get('record'), warnings]).toEqual([3, 'isle', 500, 9, warned]);
    });
});
