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
