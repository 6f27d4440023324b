import { expect, test } from 'vitest';
import {
  cellOf,
  chunkAt,
  chunkKey,
  chunkOf,
  chunksAround,
  columnOf,
  createGroundSample,
  createRandom,
  Diagonal,
  originOf,
  outdoorCellAt,
  rowOf,
  sampleGround,
} from '../src/index.ts';

test('keys are 0xXXYY in the first 256 columns and rows', () => {
  expect([chunkKey(0, 0), chunkKey(0xa9, 0xb4), chunkKey(255, 255)]).toEqual([0, 0xa9b4, 0xffff]);
  expect(outdoorCellAt(0xa9 * 192 + 84, 0xb4 * 192 + 7.1)).toBe(0xa9b40019);
});

test('every point within 40,000 km has its own chunk, and a cell of that chunk (seed 1)', () => {
  const random = createRandom(1);
  const along = () => (random() * 2 - 1) * [300, 100_000, 40_000_000][Math.floor(3 * random())];
  const corners = [-4e7, 4e7].flatMap((x) => [-4e7, 4e7].map((y) => [x, y]));
  for (const [x, y] of [...corners, ...Array.from({ length: 1000 }, () => [along(), along()])]) {
    const key = chunkAt(x, y);
    expect([columnOf(key), rowOf(key)]).toEqual([Math.floor(x / 192), Math.floor(y / 192)]);
    expect(outdoorCellAt(x, y) - cellOf(key, 1)).toBeOneOf(Array.from({ length: 64 }, (_, i) => i));
    // A dungeon may lie kilometres from its square.
    const { x: west, y: south } = originOf(key);
    expect(chunkOf({ x: west + 20_000, y: south - 20_000, cell: cellOf(key, 0x100) })).toBe(key);
  }
});

test('chunks go on past the origin and across the seam at 256', () => {
  expect(new Set(chunksAround(0, 1)).size).toBe(9);
  expect(chunksAround(chunkKey(255, 0), 1).map(columnOf)).toContain(256);
  expect(chunkOf({ x: -1, y: -1, cell: outdoorCellAt(-1, -1) })).toBe(chunkKey(-1, -1));
});

test('ground of any resolution follows its diagonals, and has holes', () => {
  const heights = Float32Array.of(0, 0, 0, 0, 8, 0, 0, 0, 0);
  const diagonals = Uint8Array.of(Diagonal.southWestToNorthEast, Diagonal.southWestToNorthEast, Diagonal.hole, 0);
  const patch = {
    chunk: chunkKey(-1, 0),
    side: 2,
    heights,
    diagonals,
    surfaces: new Uint16Array(9),
    water: new Uint8Array(9),
    allWater: false,
  };
  const zAt = (x, y) => sampleGround(patch, x, y, createGroundSample()).z;
  expect([zAt(-144, 48), zAt(-144, 144), zAt(-48, 48), zAt(-96, 96)]).toEqual([4, 0, NaN, 8]);
});
