import { once } from 'node:events';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { writeDat } from '@portalspace/dat';
import { describe, expect, test } from 'vitest';
import { runCli, runCliForJson, startCli } from '../support/cli.ts';
import { breakChain, changedFixture, expected, FIXTURE, fixturePath, scratchFolder } from '../support/fixture.ts';

const DATS = ['--dats', FIXTURE];
const linesOf = (output: string) => output.trimEnd().split('\n');

test.each([
  [['dat', 'ls', FIXTURE], 'is a folder'],
  [['dat', 'show', 'tree', ...DATS], '"tree" is not a record id'],
  [['dat', 'show', '0x0200FFF0', ...DATS], 'has no record 0x0200FFF0'],
  [['dat', 'export', '0x06000012', ...DATS, '--out', fixturePath('cell')], 'is a file where a folder is needed'],
  [['world', 'landblock', '0x7777', ...DATS], 'has no landblock 0x7777FFFF'],
  [['world', 'ground', '--dats', join(FIXTURE, 'expected')], 'has no client_portal.dat'],
])('a refusal is one line that names the cause (%#)', async (args, cause) => {
  const { code, stdout, stderr } = await runCli(args);
  expect({ code, stdout, lines: linesOf(stderr) }).toEqual({
    code: 1,
    stdout: '',
    lines: [expect.stringContaining(cause)],
  });
});

describe('dat ls', () => {
  test('prints a row for each record', async () => {
    const { stdout } = await runCli(['dat', 'ls', join(FIXTURE, 'compressed.dat')]);
    expect(linesOf(stdout)[1].split(/ +/)).toEqual(['0x0D000012', '18480', 'Environment']);
  });

  test('names a damaged record and lists the rest', async () => {
    const file = join(await changedFixture(() => {}), 'client_portal.dat');
    await breakChain(file, 0x01000012);
    const { code, stdout, stderr } = await runCli(['dat', 'ls', file, '--json']);
    expect([code, JSON.parse(stdout).length]).toEqual([1, 270]);
    expect(linesOf(stderr)).toEqual([expect.stringContaining('0x01000012 is damaged')]);
  });

  test('gives a long listing whole, and stops quietly when its reader does', async () => {
    const file = join(await scratchFolder(), 'long.dat');
    await writeFile(file, writeDat('cell', new Map(Array.from({ length: 10_000 }, (_, id) => [id, Uint8Array.of(1)]))));
    expect(await runCliForJson(['dat', 'ls', file, '--json'])).toHaveLength(10_001);
    const child = startCli(['dat', 'ls', file, '--json']);
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await Promise.all([text(child.stderr), once(child, 'close')])).toEqual(['', [0, null]]);
  });
});

describe('dat show', () => {
  test('gives ids in hex, maps as objects and bulk bytes as a hash', async () => {
    const show = (id: string) => runCliForJson(['dat', 'show', id], { env: { PORTALSPACE_DATS: FIXTURE } });
    const table = await show('0x09000012');
    expect(table.styleDefaults).toEqual({ '0x8000003D': '0x41000003' });
    expect(table.cycles['0x003D0003'].clips).toEqual([{ animationId: '0x03000013', low: 0, high: -1, fps: 10 }]);
    const { SourceData } = expected('records')['client_portal.dat']['0x06000012'].fields;
    expect(await show('6000012')).toMatchObject({ id: '0x06000012', width: 16, data: SourceData });
  });

  test('finds an id in whichever dat has it, and lets the user choose when both do', async () => {
    const folder = await changedFixture(({ portal }) => portal.set(0x01d90100, portal.get(0x01000012)!));
    const show = (...args: string[]) => runCli(['dat', 'show', ...args, '--dats', folder]);
    const both = await show('0x01D90100');
    expect(JSON.parse(both.stdout)).toHaveProperty('vertices');
    expect(both.stderr).toContain('--from cell');
    expect(JSON.parse((await show('0x01D90100', '--from', 'cell')).stdout)).toHaveProperty('visibleCells');
    expect(JSON.parse((await show('0x01D90101')).stdout)).toHaveProperty('visibleCells');
  });
});

test('dat export saves what it can, and says why of the rest', async () => {
  const out = join(await scratchFolder(), 'new folder');
  const ids = ['0x0600001C', '600001f', '0x01000012', '0x0800003D'];
  const { code, stdout, stderr } = await runCli(['dat', 'export', ...ids, ...DATS, '--out', out]);
  expect([code, stdout, await readdir(out)]).toEqual([1, `${join(out, '0x0600001F.png')}\n`, ['0x0600001F.png']]);
  expect(linesOf(stderr)).toEqual(
    [/0x0600001C .* missing/, /0x01000012 .* not an image/, /0x0800003D .* no texture/].map((line) =>
      expect.stringMatching(line),
    ),
  );
});

describe('world ground', () => {
  const LEVEL = { ok: true, z: 55.5 };
  const refused = (code: string) => ({ ok: false, code });

  async function answersTo(input: string | Uint8Array) {
    const { stdout } = await runCli(['world', 'ground', ...DATS], { input });
    return linesOf(stdout).map((line) => JSON.parse(line));
  }

  test.each(['utf8', 'utf16le'] as const)(
    'reads %s with a byte-order mark, any line ends and any gaps',
    async (encoding) => {
      const input = '\uFEFF32532 34668\r\n  32532\t34668 \r3.2532e4, +34668.0\n32532;34668\r\n\r\n';
      expect(await answersTo(Buffer.from(input, encoding))).toEqual([LEVEL, LEVEL, LEVEL, LEVEL]);
    },
  );

  test('gives each bad line a code in its place', async () => {
    const invalid = [
      'x y',
      '',
      '32532',
      '1 2 3',
      '32532,5 34668,5',
      'NaN 1',
      '1e999 1',
      '0x10 1',
      `1 ${'0'.repeat(99_999)}`,
    ];
    expect(await answersTo([...invalid, '-1 5', '5 5', '32532 34668'].join('\n'))).toEqual([
      ...invalid.map(() => refused('invalid_position')),
      refused('out_of_bounds'),
      refused('missing'),
      LEVEL,
    ]);
  });

  test('answers a line before the next is written', async () => {
    const child = startCli(['world', 'ground', ...DATS]);
    const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    for (const piece of ['32532 34668\r', '\n32532 34668\n']) {
      child.stdin.write(piece);
      expect(JSON.parse((await answers.next()).value)).toEqual(LEVEL);
    }
    child.stdin.end();
    expect((await answers.next()).done).toBe(true);
  });
});

test('world landblock takes a short id in any case, and goes on past a missing model', async () => {
  const folder = await changedFixture(({ portal }) => portal.delete(0x02000013));
  const { code, stdout, stderr } = await runCli(['world', 'landblock', '0Xa8b4', '--dats', folder]);
  expect([code, stderr]).toEqual([0, 'warning: Setup 0x02000013 is missing\n']);
  expect(JSON.parse(stdout).objects).toHaveLength(expected('entities')['0xA8B4FFFF'].objects.length);
});
