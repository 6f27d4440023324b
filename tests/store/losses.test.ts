import { readFile, rm, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { recordsPath } from '@portalspace/protocol';
import { Runtime } from '@portalspace/runtime';
import { openStore, restoreBackup, STORE_FILE, writeBackup } from '@portalspace/store';
import { expect, test, vi } from 'vitest';
import { eventually, join as joinServer, serve } from '../accounts/support.ts';
import { changedFixture, scratchFolder } from '../support/fixture.ts';
import { PLUGINS, STORE_WORKER as worker } from './support.ts';

const log = { debug() {}, info() {}, warn() {}, error() {} };
const open = (folder: string) => openStore({ folder, worker, log });
const runtimeOn = (storage) => new Runtime({ seed: 1, spawn: { x: 0, y: 0 }, log, storage });

test.each([`${STORE_FILE}-wal`, `${STORE_FILE}-shm`, STORE_FILE])(
  'with %s removed from under the server, a crash loses nothing that was acknowledged',
  async (name) => {
    const options = { data: await scratchFolder(), plugins: PLUGINS, args: ['--bare'] };
    const first = await serve(options);
    const ada = await joinServer(first, { name: 'Ada' });
    await ada.ask('/visits', 'visit 1');
    await rm(join(options.data, name));
    await ada.ask('/visits', 'visit 2');
    expect(first.logs()).toContain(`${name} has been removed`);
    await first.stop('SIGKILL');
    await (await joinServer(await serve(options), { token: ada.token })).ask('/visits', 'visit 3, your 3');
  },
);

test('an emptied log loses nothing that was acknowledged', async () => {
  const options = { data: await scratchFolder(), plugins: PLUGINS, args: ['--bare'] };
  const first = await serve(options);
  const ada = await joinServer(first, { name: 'Ada' });
  await ada.ask('/visits', 'visit 1');
  await ada.bot.close();
  await first.stop('SIGKILL');
  await truncate(join(options.data, `${STORE_FILE}-wal`));
  const back = await joinServer(await serve(options), { token: ada.token });
  expect(await back.ask('/visits', 'visit')).toBe('visit 2, your 2');
});

test('a backup with a bit flipped or its end cut off is refused, and nothing is changed', async () => {
  const [folder, file] = [await scratchFolder(), join(await scratchFolder(), 'backup')];
  const store = await open(folder);
  const values = runtimeOn(await store.openWorld('one')).saves.storageOf('ours');
  values.set('coins', 'a marker');
  await values.flush();
  await store.close();
  await writeBackup(folder, file, worker);
  const [whole, kept] = [await readFile(file), await readFile(join(folder, STORE_FILE))];

  // A value, the format (which becomes a newer one, or the last that had no checksum), the count of pages and the checksum itself.
  const flipped = [whole.indexOf('a marker'), 60, 63, 31, whole.length - 1].map((at) => whole.with(at, whole[at] ^ 1));
  for (const bytes of [...flipped, ...[1, 32, 3000, 4096 + 32].map((cut) => whole.subarray(0, -cut))]) {
    await writeFile(`${file}.bad`, bytes);
    await expect(restoreBackup(folder, `${file}.bad`, worker)).rejects.toThrow(/nothing was changed: it is (dam|inc)/);
  }
  expect((await readFile(join(folder, STORE_FILE))).equals(kept)).toBe(true);
  await expect(restoreBackup(folder, file, worker)).resolves.toContain('before-restore');
});

test("players' values are outside a plugin's own limit, and are read back once memory has let them go", async () => {
  const store = await open(await scratchFolder());
  const storage = await store.openWorld('one');
  const reads = vi.spyOn(storage, 'readPlayer');
  const values = runtimeOn(storage).saves.storageOf('ours');
  const [ids, padding] = [Array.from({ length: 150 }, (_, i) => 2 * i + 1), 'x'.repeat(1_000_000)];
  for (const id of ids) {
    values.forPlayer({ id }).set('diary', { id, padding });
    if (id % 20 === 1) await values.flush();
  }
  expect(reads).not.toHaveBeenCalled();
  expect(ids.map((id) => values.forPlayer({ id }).get<any>('diary').id)).toEqual(ids);
  expect(reads.mock.calls.length).toBeGreaterThan(100);
  await values.flush();
  await store.close();
});

test('a dat that is overwritten while serving is named, and none of its new bytes is served', async () => {
  // Far more than the server reads by itself, so that the middle of it is not in memory.
  const ids = Array.from({ length: 200 }, (_, i) => ((0x1000 + i) << 16) | 0xffff);
  const filledWith = (byte) =>
    changedFixture(({ cell }) => ids.forEach((id) => cell.set(id, new Uint8Array(20_000).fill(byte))));
  const [dats, other] = [await filledWith(1), await filledWith(2)];
  const server = await serve({ dats, args: ['--public', '--bare'] });
  const { bot } = await joinServer(server, { name: 'Ada' });
  const record = (id) => fetch(`${bot.worldInfo.libraries.world.url}${recordsPath({ dat: 'cell', ids: [id] })}`);
  expect((await record(ids[20])).status).toBe(200);

  await writeFile(join(dats, 'client_cell_1.dat'), await readFile(join(other, 'client_cell_1.dat')));
  const refused = await record(ids[100]);
  expect([refused.ok, refused.headers.get('cache-control')]).toEqual([false, null]);
  await eventually(() => server.logs()).toContain('client_cell_1.dat has changed since the server started');
});
