import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readWorldFile } from '@portalspace/dats/node';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/fixture.ts';

async function read(content: string | Uint8Array, name = 'world.json') {
  const folder = await scratchFolder();
  await writeFile(join(folder, name), content);
  return readWorldFile(folder);
}

const TEXT = JSON.stringify({ name: 'Île', spawn: 'café', places: { Café: '10,20' } }, undefined, 2);
const utf16 = () => Buffer.from(`\uFEFF${TEXT}`, 'utf16le');

test.each([
  ['UTF-8', TEXT, 'world.json'],
  ['a byte-order mark and CRLF', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`, 'world.json'],
  ['UTF-16', utf16(), 'world.json'],
  ['big-endian UTF-16', utf16().swap16(), 'world.json'],
  ['capitals in its name', TEXT, 'World.JSON'],
])('world.json with %s gives its name, spawn and places', async (_, content, name) => {
  const place = { x: 10, y: 20 };
  expect(await read(content, name)).toEqual({
    deepWater: false,
    name: 'Île',
    spawn: place,
    places: new Map([['Café', place]]),
  });
});

test('a name becomes one line of text', async () => {
  expect((await read(JSON.stringify({ name: ' Green\r\n\tIsle\0' }))).name).toBe('Green Isle');
});

test('a folder without one has no description', async () => {
  expect(await read('', 'other.txt')).toEqual({
    deepWater: false,
    name: undefined,
    spawn: undefined,
    places: new Map(),
  });
});

test.each([
  ['{"name": "A",}', 'not valid JSON'],
  [Buffer.from(TEXT, 'latin1'), 'UTF-8'],
  ['{"spwan": "1,2"}', 'spwan'],
  ['{"name": 7}', 'name'],
  ['{"spawn": "nowhere"}', '"nowhere" is not a place'],
  ['{"places": {"inn": "1"}}', 'places: inn'],
])('a mistake is refused with the file and the cause (%#)', async (content, cause) => {
  const error = await read(content).catch((error) => error);
  expect(error).toMatchObject({ name: 'Refusal', message: expect.stringContaining('world.json') });
  expect(error.message).toContain(cause);
});
