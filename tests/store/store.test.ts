import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createMemoryStorage, Runtime } from '@portalspace/runtime';
import { openStore, restoreBackup, STORE_FILE, writeBackup } from '@portalspace/store';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/fixture.ts';
import { contentsOf, STORE_WORKER as worker } from './support.ts';

const log = { debug() {}, info() {}, warn() {}, error() {} };
const open = (folder: string) => openStore({ folder, worker, log });
const runtimeOn = (storage) => new Runtime({ seed: 1, spawn: { x: 0, y: 0 }, log, storage });

async function usedFolder() {
  const folder = await scratchFolder();
  await (await open(folder)).close();
  return folder;
}

test('values come back as they were set, apart for each plugin, player and world', async () => {
  const folder = await scratchFolder();
  const values = { '': '', ['__proto__']: { a: [1, null] }, "'; --": false, 鍵: 'nul \0, half \ud800', tiny: 5e-324 };
  const first = await open(folder);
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

  const second = await open(folder);
  const [one, two] = [runtimeOn(await second.openWorld('one')), runtimeOn(await second.openWorld('two'))];
  const loaded = one.saves.storageOf('ours');
  expect(new Map(loaded.keys().map((key) => [key, loaded.get(key)]))).toEqual(new Map(Object.entries(values)));
  expect([1, 3].map((id) => loaded.forPlayer({ id }).keys())).toEqual([['theirs'], []]);
  expect([one.saves.storageOf('other').keys(), two.saves.storageOf('ours').keys()]).toEqual([[], []]);
  expect([one.saves.startAgeSeconds, two.saves.startAgeSeconds]).toEqual([1.5, 0]);
  await second.close();
});

test('a change is committed within a third of a second, with no flush', async () => {
  const storage = createMemoryStorage();
  const runtime = runtimeOn(storage);
  runtime.saves.storageOf('ours').set('key', 1);
  for (let tick = 0; tick < 10; tick++) runtime.tick();
  await Promise.resolve();
  expect(storage.load().values).toMatchObject([{ key: 'key', json: '1' }]);
});

test.each([
  ['x'.repeat(1024 * 1024), 'a value may have 1048576'],
  [{ deep: [Number.NaN] }, 'cannot hold NaN'],
  [new Map(), 'cannot hold a Map'],
  [undefined, 'Use delete'],
])('a value that cannot be kept is refused, and the old one stays (%#)', (value, reason) => {
  const storage = runtimeOn(createMemoryStorage()).saves.storageOf('ours');
  storage.set('key', 'old');
  expect(() => storage.set('key', value)).toThrow(reason);
  expect(storage.get('key')).toBe('old');
});

test('data from a newer version is refused untouched', async () => {
  const folder = await usedFolder();
  const bytes = await readFile(join(folder, STORE_FILE));
  bytes.writeUInt32BE(99, 60); // SQLite's user_version
  await writeFile(join(folder, STORE_FILE), bytes);
  const before = await contentsOf(folder);
  await expect(open(folder)).rejects.toThrow('newer version of Portalspace, in format 99');
  expect(await contentsOf(folder)).toEqual(before);
});

test('a damaged store is refused with the way back, and is not replaced', async () => {
  const folder = await usedFolder();
  const file = join(folder, STORE_FILE);
  for (const bytes of [(await readFile(file)).subarray(0, 5000), Buffer.from('something else')]) {
    await writeFile(file, bytes);
    await expect(open(folder)).rejects.toThrow('portalspace restore');
    expect((await readFile(file)).equals(bytes)).toBe(true);
  }
});

test('a data folder that cannot be made is refused with the flag to change', async () => {
  await expect(open(join(await usedFolder(), STORE_FILE, 'data'))).rejects.toThrow('--data');
});

test('a backup replaces only a backup, and only a backup is restored', async () => {
  const folder = await usedFolder();
  const [store, backup] = [join(folder, STORE_FILE), join(await scratchFolder(), 'backup')];
  await expect(writeBackup(folder, store, worker)).rejects.toThrow('is not a backup');
  await expect(writeBackup(await scratchFolder(), backup, worker)).rejects.toThrow('nothing to back up');
  await expect(writeBackup(folder, join(backup, 'nowhere'), worker)).rejects.toThrow('No backup was written');
  await expect(restoreBackup(await scratchFolder(), store, worker)).rejects.toThrow('not a file that');
  await writeBackup(folder, backup, worker);
  await expect(writeBackup(folder, backup, worker)).resolves.toBeUndefined();
});
