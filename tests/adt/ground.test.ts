import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openAdtGround } from '@portalspace/adt';
import { createTestWorld, openAdtTerrain } from 'portalspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { scratchFolder } from '../support/fixture.ts';
import { at, chunk, layTile, SQUARE_YARDS, version } from './tiles.ts';

async function folderOf(files: Record<string, Uint8Array>) {
  const folder = await scratchFolder();
  for (const [name, bytes] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), bytes);
  }
  return folder;
}

/** Answers with a height or a code. */
async function askerOf(folder: string, problems: string[] = []) {
  const terrain = await openAdtGround(folder, 'Vale', (problem) => problems.push(problem));
  return async (x: number, y: number) => {
    await terrain.load(x, y);
    const ground = terrain.groundAt(x, y);
    return ground.ok ? ground.z : ground.code;
  };
}

const onTile = async (bytes: Uint8Array) => askerOf(await folderOf({ 'Vale_42_29.adt': bytes }));

test.each([false, true])('a square is four triangles that meet at its centre (split file: %s)', async (split) => {
  const heights: Record<string, number> = { '20,43': 1, '20,44': 2, '20.5,43.5': 16, '21,43': 4, '21,44': 8 };
  const ask = await onTile(layTile({ split, base: -500, height: (south, east) => heights[`${south},${east}`] ?? 0 }));
  expect(await ask(...at(20.25, 43.5))).toBeCloseTo(-500 + 8 + (1 + 2) / 4, 6);
  expect(await ask(...at(20.5, 43.25))).toBeCloseTo(-500 + 8 + (1 + 4) / 4, 6);
  expect(await ask(...at(20.5, 43.75))).toBeCloseTo(-500 + 8 + (2 + 8) / 4, 6);
  expect(await ask(...at(20.75, 43.5))).toBeCloseTo(-500 + 8 + (4 + 8) / 4, 6);
  expect(await ask(...at(21, 44))).toBeCloseTo(-492, 6);
});

test('a coarse hole is 2 × 2 squares, and a fine one is a single square', async () => {
  const coarse = await onTile(layTile({ change: (bytes, i) => i === 18 && bytes.writeUInt32LE(0xffff0002, 8 + 0x3c) }));
  const fine = await onTile(layTile({ split: true, change: (bytes, i) => i === 18 && bytes.writeUInt8(8, 8 + 0x15) }));
  const points = [at(8.5, 18.5), at(9.5, 19.5), at(10.5, 16.5), at(8.5, 20.5)];
  expect(await Promise.all(points.map((point) => coarse(...point)))).toEqual(['hole', 'hole', 0, 0]);
  expect(await Promise.all(points.map((point) => fine(...point)))).toEqual([0, 'hole', 0, 0]);
});

const inLastChunk = (change: (bytes: Buffer) => void) => layTile({ change: (bytes, i) => i === 255 && change(bytes) });
const repeated = (bytes: Buffer) => Array.from({ length: 256 }, () => bytes);

test.each<[string, () => Uint8Array]>([
  ['wrong_version', () => Buffer.concat([version(17), layTile().subarray(12)])],
  ['truncated', () => layTile().subarray(0, 100_000)],
  ['truncated', () => Buffer.alloc(0)],
  ['too_few_chunks', () => layTile({ chunks: 255 })],
  ['bad_offset', () => inLastChunk((bytes) => bytes.writeUInt32LE(0xfffffff0, 8 + 0x14))],
  ['short_heights', () => inLastChunk((bytes) => bytes.writeUInt32LE(576, 140))],
  ['bad_height', () => inLastChunk((bytes) => bytes.writeFloatLE(NaN, 148))],
  ['not_terrain', () => Buffer.concat([version(18), chunk('MDDF'), ...repeated(chunk('MCNK'))])],
  ['not_terrain', () => Buffer.concat([version(18), ...repeated(chunk('MCNK', chunk('MCRD', Buffer.alloc(800))))])],
  ['not_terrain', () => Buffer.from('<!doctype html>')],
])('a bad tile is %s, and is read and reported once', async (code, lay) => {
  const folder = await folderOf({ 'Vale_42_29.adt': lay() });
  const problems: string[] = [];
  const ask = await askerOf(folder, problems);
  expect(await Promise.all([ask(...at(1, 1)), ask(...at(2, 2))])).toEqual([code, code]);
  await writeFile(join(folder, 'Vale_42_29.adt'), layTile());
  expect(await ask(...at(3, 3))).toBe(code);
  expect(problems).toEqual([expect.stringContaining('Vale_42_29.adt')]);
});

test('an edge belongs to the tile south or east of it, and a loaded tile needs its file no more', async () => {
  const folder = await folderOf({ 'Vale_42_29.adt': layTile({ base: 1 }), 'Vale_43_29.adt': layTile({ base: 2 }) });
  const ask = await askerOf(folder);
  expect([await ask(...at(0, 0)), await ask(...at(0, 128)), await ask(...at(128, 0))]).toEqual([1, 2, 'missing']);
  await rm(folder, { recursive: true });
  expect(await ask(...at(127.99, 127.99))).toBe(1);
  expect([await ask(17066.7, 0), await ask(0, -51200 / 3), await ask(NaN, 0)]).toEqual([
    'out_of_bounds',
    'out_of_bounds',
    'invalid_position',
  ]);
});

test('"world ground --adt" finds tiles in any case, in the folder or under World/Maps', async () => {
  const folder = await folderOf({
    'world/MAPS/vale/VALE_42_29.ADT': layTile({ base: 7 }),
    'world/MAPS/vale/Vale_43_29_obj0.adt': layTile(),
    'vale_42_30.adt': layTile({ base: 9 }),
  });
  const { code, stdout } = await runCli(['world', 'ground', '--adt', folder, '--map', 'Vale'], {
    input: [at(1, 1), at(129, 1), at(1, 129)].map((point) => point.join(' ')).join('\n'),
    env: { PORTALSPACE_DATS: 'elsewhere' },
  });
  expect([code, stdout]).toEqual([0, '{"ok":true,"z":7}\n{"ok":true,"z":9}\n{"ok":false,"code":"missing"}\n']);
  await expect(openAdtGround(join(folder, 'nowhere'), 'Vale')).rejects.toThrow(/nowhere does not exist/);
});

test('a player in a test world walks up a slope from one tile to the next', async () => {
  const slope = (south: number, east: number) => east - south / 2;
  const folder = await folderOf({
    'Vale_30_33.adt': layTile({ height: slope, base: -200 }),
    'Vale_31_33.adt': layTile({ height: slope, base: -72 }),
  });
  const terrain = await openAdtTerrain(folder, 'Vale');
  const world = await createTestWorld({ terrain });
  onTestFinished(() => world.close());
  const square = 0.9144 * SQUARE_YARDS;
  const ada = await world.join('Ada', { at: { x: -138 * square, y: -148 * square } });
  expect(ada.position.z).toBeCloseTo(0.9144 * (-200 + slope(20, 118)), 1);

  ada.setInput({ forward: 1, heading: 90, run: true });
  await world.tick(300);
  const { x, y, z } = ada.position;
  expect(x).toBeGreaterThan(-127 * square);
  expect(z).toBeCloseTo(0.9144 * (-200 + slope(-y / square - 128, 256 + x / square)), 1);
  const { normal } = terrain.groundAt(x, y) as { normal: { x: number; y: number; z: number } };
  expect(normal.x / normal.z).toBeCloseTo(-1 / SQUARE_YARDS);
  expect(normal.y / normal.z).toBeCloseTo(-0.5 / SQUARE_YARDS);
});

const REAL = fileURLToPath(new URL('../../../shared/outside-data/adt/continent4229', import.meta.url));

test("a real tile's props rest on its ground, and its pits are holes", async ({ skip }) => {
  skip(!existsSync(`${REAL}.adt`), 'the real tile is not part of the repository');
  const ask = await onTile(await readFile(`${REAL}.adt`));
  const { points } = JSON.parse(await readFile(`${REAL}.ground.json`, 'utf8')) as { points: number[][] };
  expect(points).toHaveLength(72);
  for (const [x, y, z] of points) expect(Math.abs(Number(await ask(x, y)) - z)).toBeLessThanOrEqual(0.002);
  expect([await ask(1339.58, -5710.42), await ask(1335.42, -5731.25)]).toEqual(['hole', 'hole']);
  expect([await ask(1339.58, -5718.75), await ask(1356.25, -5727.08)]).toEqual([
    expect.any(Number),
    expect.any(Number),
  ]);
});
