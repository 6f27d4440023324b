// One suite, for SQLite and for PostgreSQL.
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { Runtime } from '@portalspace/runtime';
import { importPath, restoreBackup, writeBackup } from '@portalspace/store';
import { describe, expect, test, vi } from 'vitest';
import { withStore } from '../../apps/server/src/commands/data-folder.ts';
import { scratchFolder } from '../support/fixture.ts';
import { hasPostgres } from '../support/services.ts';
import { accountOf, open, saveOf, usePostgres, valueOf } from './databases.ts';
import { STORE_WORKER as worker } from './support.ts';

const postgres = usePostgres();
const KINDS = ['SQLite', ...(hasPostgres() ? ['PostgreSQL'] : [])];
/** English sorts "a" before "B", and bytes do not. */
const ENGLISH = "template template0 locale_provider icu icu_locale 'en'";

async function newPlace(kind: string) {
  const createDatabase = () => postgres.createDatabase(ENGLISH).catch(() => postgres.createDatabase());
  return { folder: await scratchFolder(), database: kind === 'SQLite' ? undefined : await createDatabase() };
}

async function readAll(store, world) {
  const found = { players: [], values: [] as any[] };
  await store.savedWorlds.read(world, async ({ players, values }) => {
    found.players = players;
    for await (const page of values) found.values.push(...page);
  });
  return found;
}

const ODD_TEXTS = [
  'a\0b',
  'a\0c',
  '\ud800',
  '\ud801',
  'x\udc00😀',
  '\ufdd0',
  '\ufdd00000',
  '\ufdd0\0',
  '\\x00',
  "'; --",
  '',
];

describe.each(KINDS)('%s', (kind) => {
  test('values come back as they were set, apart for each plugin, player and world', async () => {
    const place = await newPlace(kind);
    const runtimeOn = (storage) => new Runtime({ seed: 1, spawn: { x: 0, y: 0 }, log: first.log, storage });
    const longKey = Array.from({ length: 256 }, (_, i) => String.fromCodePoint(0x20000 + i * 151)).join('');
    const values = { '': '', ['__proto__']: { a: [1, null] }, 鍵: ODD_TEXTS, tiny: 5e-324, [longKey]: 'x'.repeat(1e6) };
    const first = await open(place);
    const before = runtimeOn(await first.openWorld('one'));
    const storage = before.saves.storageOf('ours');
    for (const [key, value] of Object.entries(values)) storage.set(key, value);
    storage.forPlayer({ id: 1 }).set('theirs', 1);
    storage.set('gone', 1);
    await storage.flush();
    storage.delete('gone');
    for (let tick = 0; tick < 45; tick++) before.tick();
    await before.close();
    await first.close();

    const second = await open(place);
    const [one, two] = [runtimeOn(await second.openWorld('one')), runtimeOn(await second.openWorld('two'))];
    const loaded = one.saves.storageOf('ours');
    expect(new Map(loaded.keys().map((key) => [key, loaded.get(key)]))).toEqual(new Map(Object.entries(values)));
    expect([1, 3].map((id) => loaded.forPlayer({ id }).keys())).toEqual([['theirs'], []]);
    expect([one.saves.storageOf('other').keys(), two.saves.storageOf('ours').keys()]).toEqual([[], []]);
    expect([one.saves.startAgeSeconds, two.saves.startAgeSeconds]).toEqual([1.5, 0]);
  });

  test('odd text, long ids, fractions and large numbers come back exactly', async () => {
    const place = await newPlace(kind);
    const facts = [...ODD_TEXTS, randomBytes(8000).toString('hex')].map((text) => ({ id: text, value: text }));
    const ada = accountOf('Ada', { bannedUntil: Number.MAX_SAFE_INTEGER, mutedUntil: 1.5, banReason: 'a\0\ud800' });
    const player = {
      key: 'ada',
      id: 1,
      place: { x: 4e7 + 0.1, y: 1e-9, z: -3, cell: 0xffff_fffe, heading: 0.1 + 0.2 },
    };
    const crowd = new Float64Array([3, 1 / 3, Number.NaN, -0, 2 ** 53, Infinity]);
    const first = await open(place);
    for (const fact of facts) first.tables.facts.put(fact);
    first.tables.accounts.put(ada);
    const edits = await first.openEdits('one');
    for (const text of ODD_TEXTS) edits.put(text, text);
    await (await first.openWorld('one')).commit({ ...saveOf([], [player]), crowd });
    await first.close();

    const second = await open(place);
    expect(new Set(second.tables.facts.all())).toEqual(new Set(facts));
    expect(second.tables.accounts.all()).toEqual([ada]);
    expect((await second.openEdits('one')).rows).toEqual(new Map(ODD_TEXTS.map((text) => [text, text])));
    expect((await second.openWorld('one')).load()).toMatchObject({ players: [player], crowd });
  });

  test('a commit may have more rows than a statement has parameters, and a key twice. They are read in the order of bytes', async () => {
    const store = await open(await newPlace(kind));
    const many = Array.from({ length: 14_000 }, (_, i) => valueOf(`${i}`, i, 3));
    const named = ['a', 'B', '_', 'é', 'Z', 'a'].map((key, i) => valueOf(key, i, 1));
    const twice = [1, 2].map((x) => ({ key: 'ada', id: 1, place: { x, y: 0 } }));
    const world = await store.openWorld('one');
    await world.commit(saveOf([...many, ...named], twice));
    await world.commit(saveOf(many.slice(0, 300).map((value) => ({ ...value, json: undefined }))));
    expect(await store.savedWorlds.list()).toEqual([
      { id: 'one', players: 1, values: 13_705, edits: 0, hasImport: false },
    ]);
    const { players, values } = await readAll(store, 'one');
    expect(players).toMatchObject([{ place: { x: 2 } }]);
    expect(values.length).toBe(13_705);
    expect(values.slice(0, 5).map(({ key, json }) => key + json)).toEqual(['B1', 'Z4', '_2', 'a5', 'é3']);
    expect(world.readPlayer(1)).toEqual(values.slice(0, 5));
  });

  test('the longest names that a plugin may give a value fit in a row', async () => {
    const store = await open(await newPlace(kind));
    const noise = (length: number, from: number, range: number) =>
      String.fromCodePoint(...Array.from({ length }, (_, at) => from + ((at ** 3 * 7919) % range)));
    const value = { ...valueOf(noise(256, 0x10000, 0xfffff), 1), plugin: `${noise(64, 0xd800, 0x3ff)}/game` };
    const world = 'w'.repeat(64);
    await (await store.openWorld(world)).commit(saveOf([value]));
    expect([store.leftOut, (await readAll(store, world)).values]).toEqual([undefined, [value]]);
  });

  test('a command that has a row left out fails', async () => {
    const { folder, database } = await newPlace(kind);
    const command = withStore({ data: folder, database }, { creates: true }, async ({ tables }) =>
      tables.accounts.put(accountOf('Ada', { seenAt: Number.NaN })),
    );
    await expect(command).rejects.toThrow('cannot hold a row of accounts');
  });

  test('a row that cannot be stored is reported, and everything else is still saved', async () => {
    const place = await newPlace(kind);
    const first = await open(place);
    const world = await first.openWorld('one');
    first.tables.accounts.put(accountOf('Ada', { seenAt: Number.NaN }));
    first.tables.accounts.put(accountOf('Bob', { kept: true }));
    first.tables.accounts.put(accountOf('Cy'));
    await world.commit(saveOf([valueOf('with', 1)]));
    await world.commit(saveOf([valueOf('after', 2)]));
    expect(first.lines.filter((line) => line.includes('cannot hold a row of accounts'))).toHaveLength(2);
    expect(first.health).toMatchObject({ problem: undefined, failures: 2 });
    await first.close();

    const second = await open(place);
    expect(second.tables.accounts.all()).toEqual([accountOf('Cy')]);
    expect((await second.openWorld('one')).load().values).toEqual([valueOf('after', 2), valueOf('with', 1)]);
  });

  test("two worlds' players become one game's, and a forgotten account leaves every world", async () => {
    const store = await open(await newPlace(kind));
    const playerOf = (key, id) => ({ key, id, place: { x: 1, y: 2 } });
    for (const name of ['Ada', 'Bob']) store.tables.accounts.put(accountOf(name));
    await (await store.openWorld('one')).commit(saveOf([valueOf('coins', 1, 1)], [playerOf('ada', 1)]));
    await (await store.openWorld('two')).commit(saveOf([valueOf('coins', 2, 1)], [playerOf('bob', 1)]));
    const { home, worlds } = await store.openGame(['one', 'two']);
    expect([home, await worlds.get(home)!.fetchPlayer(3)]).toEqual(['one', [valueOf('coins', 2, 3)]]);
    store.tables.accounts.delete('bob');
    await store.saved();
    expect(await store.savedWorlds.list()).toMatchObject([{ id: 'one', players: 1, values: 1 }]);
  });

  test('a second server is kept off. A command may read one moment and leave an order', async () => {
    const place = await newPlace(kind);
    const server = await open(place);
    const world = await server.openWorld('one');
    await world.commit(saveOf([valueOf('coins', 1)]));
    await expect(open(place)).rejects.toThrow('in use by another Portalspace server');

    const command = await open({ ...place, besideServer: true });
    expect([server.isOwner, command.isOwner]).toEqual([true, false]);
    await command.savedWorlds.read('one', async ({ values }) => {
      await world.commit(saveOf([valueOf('coins', 2)]));
      for await (const page of values) expect(page).toEqual([valueOf('coins', 1)]);
    });
    command.tables.orders.put({ id: '1', json: '{}' });
    await command.close();
    await server.readOrders();
    expect(server.tables.orders.size).toBe(1);
    await server.close();
    expect((await open({ ...place, besideServer: true })).isOwner).toBe(true);
  });

  test("the store's thread is started again when it dies", async () => {
    const posts = vi.spyOn(Worker.prototype, 'postMessage');
    const store = await open(await newPlace(kind));
    const world = await store.openWorld('one');
    const committed = world.commit(saveOf([valueOf('during', 1, 1)]));
    await (posts.mock.contexts.at(-1) as Worker).terminate();
    await committed;
    expect([store.health.problem, await world.fetchPlayer(1)]).toEqual([undefined, [valueOf('during', 1, 1)]]);
  });

  test.each(KINDS.filter((other) => other !== kind))(
    'a backup moves everything to %s, and what was there is kept',
    async (other) => {
      const [from, to, file] = [await newPlace(kind), await newPlace(other), join(await scratchFolder(), 'backup')];
      const files = {
        'uploads/öak.glb': randomBytes(2_500_000),
        'imports/one.import': Buffer.alloc(0),
        'world/a.dat': randomBytes(9),
      };
      const source = await open(from);
      for (const [path, bytes] of Object.entries(files)) {
        await mkdir(join(from.folder, path, '..'));
        await writeFile(join(from.folder, path), bytes);
      }
      await source.syncFiles();
      source.tables.accounts.put(accountOf('Ada', { banReason: ODD_TEXTS.join() }));
      (await source.openEdits('one')).put('chunk 1', '{}');
      const values = Array.from({ length: 300 }, (_, i) => valueOf(`key ${i}`, i, 1));
      const crowd = new Float64Array([1, 5, 6, 7, 0, 8]);
      await (
        await source.openWorld('one')
      ).commit({ ...saveOf(values, [{ key: 'ada', id: 1, place: undefined }]), crowd });
      await writeBackup(from.folder, file, worker, from.database);

      const former = await open(to);
      former.tables.accounts.put(accountOf('Old'));
      await expect(restoreBackup(to.folder, file, worker, to.database)).rejects.toThrow('Stop it, and then restore');
      await former.close();
      const aside = (await restoreBackup(to.folder, file, worker, to.database))!;
      expect(existsSync(join(aside, to.database ? 'database.backup' : 'portalspace.db'))).toBe(true);

      // With PostgreSQL, a machine that has only the URL gets the files too.
      const folder = to.database ? await scratchFolder() : to.folder;
      const moved = await open({ ...to, folder });
      expect(moved.tables.accounts.all()).toEqual(source.tables.accounts.all());
      expect(await moved.savedWorlds.list()).toEqual([
        { id: 'one', players: 1, values: 300, edits: 1, hasImport: true },
      ]);
      expect(await readAll(moved, 'one')).toEqual(await readAll(source, 'one'));
      for (const [path, bytes] of Object.entries(files))
        expect(bytes.equals(await readFile(join(folder, path)))).toBe(true);

      await moved.savedWorlds.move((await moved.savedWorlds.list())[0], 'two');
      await moved.syncFiles();
      expect(await moved.savedWorlds.list()).toMatchObject([{ id: 'two', values: 300, hasImport: true }]);
      expect(existsSync(importPath(folder, 'one'))).toBe(false);
    },
  );
});
