import { copyFile, readFile, truncate, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { REGION_ID, writeDat } from '@portalspace/dat';
import { openDatFolder, openWorld } from '@portalspace/dats/node';
import { describe, expect, onTestFinished, test } from 'vitest';
import { changedFixture, FIXTURE, fixturePath, scratchFolder } from '../support/fixture.ts';

async function copyDats(name = 'dats', portal = 'client_portal.dat', cell = 'client_cell_1.dat') {
  const folder = await scratchFolder(name);
  await copyFile(fixturePath('portal'), join(folder, portal));
  await copyFile(fixturePath('cell'), join(folder, cell));
  return folder;
}

async function open(path: string) {
  const dats = await openDatFolder(path);
  onTestFinished(dats.close);
  return dats;
}

async function expectOpens(path: string) {
  const { dats, region } = await openWorld(path);
  onTestFinished(dats.close);
  expect(region.name).toBe('Testland');
  expect(await dats.read('cell', 0xa9b4ffff)).toHaveLength(252);
}

async function expectRefusal(path: string, ...words: string[]) {
  const error = await openWorld(path).catch((error) => error);
  expect(error.name).toBe('Refusal');
  for (const word of words) expect(error.message).toContain(word);
}

describe('dats are found', () => {
  test('in any letter case', async () => expectOpens(await copyDats('dats', 'CLIENT_PORTAL.DAT', 'Client_Cell_1.Dat')));
  test('with spaces and accents in the path', async () => expectOpens(await copyDats("Asheron's Call é 世界")));
  test('when the accents are composed differently', async () =>
    expectOpens((await copyDats('café'.normalize('NFD'))).normalize('NFC')));
  test('when a file is given for its folder', () => expectOpens(fixturePath('cell')));
  test('under other names', async () => expectOpens(await copyDats('dats', 'b.dat', 'a (copy).dat')));
  test('with their names exchanged', async () =>
    expectOpens(await copyDats('dats', 'client_cell_1.dat', 'client_portal.dat')));
});

test('the high-resolution dat is searched first, for images only', async () => {
  const folder = await copyDats();
  expect(await (await open(folder)).read('portal', 0x0600001c)).toBeUndefined();
  const extra = Uint8Array.of(1);
  const highres = writeDat('highres', new Map([0x0600001c, 0x06000012, REGION_ID].map((id) => [id, extra])));
  await writeFile(join(folder, 'Client_HighRes.dat'), highres);
  const dats = await open(folder);
  const lengths = [0x0600001c, 0x06000012, 0x06000013, REGION_ID].map(
    async (id) => (await dats.read('portal', id))?.length,
  );
  expect(await Promise.all(lengths)).toEqual([1, 1, 216, 8524]);
});

test('the revision stays the same until a file changes', async () => {
  const folder = await copyDats();
  const { revision } = await open(folder);
  expect((await open(folder)).revision).toBe(revision);
  await utimes(join(folder, 'client_cell_1.dat'), 1000, 1000);
  expect((await open(folder)).revision).not.toBe(revision);
});

test('a file that shrinks while open is named, and nothing hangs', async () => {
  const folder = await copyDats();
  const dats = await open(folder);
  await truncate(join(folder, 'client_cell_1.dat'), 0x400);
  await expect(dats.read('cell', 0xa9b4ffff)).rejects.toThrow('client_cell_1.dat was overwritten');
});

describe('the refusal names', () => {
  test('a folder that does not exist', () => expectRefusal(join(FIXTURE, 'nowhere'), 'nowhere', 'does not exist'));

  test('a folder without dats', async () => {
    const folder = await scratchFolder();
    await expectRefusal(folder, folder, 'client_portal.dat', 'client_cell_1.dat');
  });

  test('the missing portal dat, though a dat of patches lies there', async () => {
    const folder = await copyDats('dats', 'portal.bak');
    await copyFile(join(FIXTURE, 'compressed.dat'), join(folder, 'compressed.dat'));
    await expectRefusal(folder, 'has no client_portal.dat');
  });

  test.each(['portal.dat', 'client_portal.dat'])('a %s from before 2005', async (name) => {
    const folder = await scratchFolder();
    const bytes = Buffer.alloc(4096);
    bytes.writeUInt32LE(0x5442, 0x12c);
    await writeFile(join(folder, name), bytes);
    await expectRefusal(folder, join(folder, name), '2005');
  });

  test.each(['client_portal.dat', 'client_cell_1.dat', 'client_highres.dat'])('a truncated %s', async (name) => {
    const folder = await copyDats();
    await writeFile(join(folder, name), (await readFile(fixturePath('portal'))).subarray(0, 100_000));
    await expectRefusal(folder, join(folder, name), 'truncated');
  });

  test('a file that is no dat', async () => {
    const folder = await copyDats();
    await writeFile(join(folder, 'client_portal.dat'), '<html>'.repeat(200));
    await expectRefusal(folder, 'client_portal.dat', 'is not an');
  });

  test('a cell dat under the name of the portal dat', async () => {
    const folder = await copyDats();
    await copyFile(fixturePath('cell'), join(folder, 'client_portal.dat'));
    await expectRefusal(folder, 'client_portal.dat', 'is not the portal dat');
  });

  test('a portal dat without a region', async () =>
    expectRefusal(await changedFixture(({ portal }) => portal.delete(REGION_ID)), 'client_portal.dat', 'Region'));
});
