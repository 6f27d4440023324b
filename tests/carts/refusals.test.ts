import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { scratchFolder } from '../support/fixture.ts';
import { zipOf } from './support.ts';

const FLAT = 'worlds:\n  field: { type: flat }\n';
const withSettings = (text: string) => zipOf({ 'portalspace.yaml': text });
const withFile = (path: string, text = 'x') => zipOf({ 'portalspace.yaml': FLAT, [path]: text });
/** The library refuses to write such a name. */
const renamed = async (name: string) => {
  const standIn = 'q'.repeat(name.length);
  return Buffer.from((await withFile(standIn)).toString('latin1').replaceAll(standIn, name), 'latin1');
};
/** Changes a field of the last file's entry in the central directory. */
const stating = async (offset: number, value: number) => {
  const bytes = await withFile('large.txt', 'x'.repeat(100_000));
  bytes.writeUInt32LE(value, bytes.lastIndexOf('PK\x01\x02', undefined, 'latin1') + offset);
  return bytes;
};

test.each([
  ['is cut short', async () => (await withSettings(FLAT)).subarray(0, -30), 'cut short'],
  ['has a wrong checksum', () => stating(16, 1), '"large.txt" is damaged'],
  ['unpacks to more than it states', () => stating(24, 10), 'more than its stated size'],
  ['states more than the limit', () => stating(24, 2 ** 32 - 2), 'a cart may unpack to 4096'],
  ['has a later format', () => zipOf({ 'portalspace.yaml': FLAT }, { format: 2 }), 'Upgrade Portalspace'],
  ['comes from a later version', () => zipOf({ 'portalspace.yaml': FLAT }, { madeWith: '0.100.0' }), '0.100.0 made it'],
  ['has a path that climbs', () => renamed('../../out.txt'), 'leads outside the cart'],
  ['has a path from the root', () => renamed('/out.txt'), 'leads outside the cart'],
  ['names a file outside it', () => withSettings(`${FLAT}logo: ../../game.cart`), 'not a file that was packed'],
  ['names a folder outside it', () => withSettings('dats: ~/dats'), 'leads outside the cart'],
  ["sets the host's settings", () => withSettings(`${FLAT}host: 0.0.0.0`), 'only its host may choose'],
  ['has a script under another case', () => withFile('plugins/SLY.JS'), 'add --trust'],
])('a cart that %s is refused before anything is written', async (_, make, message) => {
  const folder = await scratchFolder();
  await writeFile(join(folder, 'game.cart'), await make());
  const { code, stderr } = await runCli(['serve', 'game.cart', '--port', '0'], { cwd: folder });
  expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(await readdir(folder)).toEqual(['game.cart']);
});
