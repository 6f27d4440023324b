// Checks the rules that other programs rely on straight from the bytes, without our reader.
import { describe, expect, test } from 'vitest';
import { writeDat } from '../src/index.ts';
import { filled, join, pattern, u32 } from './bytes.ts';

const hexOf = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');

function inspect(bytes: Uint8Array) {
  const file = Buffer.from(bytes);
  const word = (offset: number) => file.readUInt32LE(offset);
  const blockSize = word(0x144);
  const blocks: number[] = [];
  const nodes: { depth: number; count: number; isLeaf: boolean; unusedAreZero: boolean }[] = [];
  const entries: { id: number; fields: number[]; payload: Buffer }[] = [];

  /** Follows the links to their end, as ACE does, rather than stopping at the size. */
  function chain(first: number, size: number) {
    const pieces = [];
    for (let offset = first; offset !== 0; offset = word(offset)) {
      blocks.push(offset);
      pieces.push(file.subarray(offset + 4, offset + blockSize));
    }
    if (pieces.length !== Math.ceil(size / (blockSize - 4)))
      throw new Error(`${pieces.length} blocks for ${size} bytes`);
    return Buffer.concat(pieces).subarray(0, size);
  }

  function visit(offset: number, depth: number) {
    const node = chain(offset, 1716);
    const count = node.readUInt32LE(0xf8);
    const isLeaf = node.readUInt32LE(0) === 0;
    const unused = [...node.subarray(isLeaf ? 0 : 4 * (count + 1), 0xf8), ...node.subarray(0xfc + 24 * count)];
    nodes.push({ depth, count, isLeaf, unusedAreZero: unused.every((byte) => byte === 0) });
    for (let index = 0; index <= count; index++) {
      if (!isLeaf) visit(node.readUInt32LE(4 * index), depth + 1);
      if (index === count) break;
      const [flagsAndVersion, id, first, size, , iteration] = [0, 4, 8, 12, 16, 20].map((at) =>
        node.readUInt32LE(0xfc + 24 * index + at),
      );
      entries.push({
        id,
        fields: [flagsAndVersion & 0xffff, flagsAndVersion >>> 16, iteration],
        payload: chain(first, size),
      });
    }
  }

  visit(word(0x160), 0);
  return { word, blockSize, blocks, nodes, entries };
}

test.each([
  ['portal', [1024, 1, 0, 110]],
  ['highres', [1024, 1, 0x69466948, 110]],
  ['cell', [256, 2, 1, 22]],
] as const)('a %s dat has the header of a retail one', (role, [blockSize, dataSet, subset, engine]) => {
  const file = writeDat(role, new Map([[1, pattern(5)]]));
  const free = file.length - blockSize;
  const header = join(
    filled(0x100),
    [0x00, 0x50, 0x4c],
    filled(0x3d),
    u32(0x5442, blockSize, file.length, dataSet, subset, free, free, 1),
    file.subarray(0x160, 0x164),
    u32(0, 0, 0, 0, engine, 0),
    Buffer.from('D2D7A7342F72464C8AB4EF514F856FFD', 'hex'),
    u32(6657),
    filled(0x400 - 0x190),
  );
  expect(hexOf(file.subarray(0, 0x400))).toBe(hexOf(header));
  expect(file.subarray(free, free + 4)).toEqual(u32(0x80000000));
});

// With the iteration record, these are the counts at which a node fills and at which the tree gains a level.
describe.each([0, 60, 61, 122, 123, 3842, 3843])('a dat of %i records', (count) => {
  const sizes = [1, 251, 252, 253, 504, 505];
  const records = new Map(
    Array.from({ length: count }, (_, index) => [Math.imul(index, 0x9e3779b1) >>> 0, pattern(sizes[index % 6])]),
  );
  const file = writeDat('cell', records);
  const { word, blockSize, blocks, nodes, entries } = inspect(file);

  test('holds them in unsigned order, and then the iteration record', () => {
    const sorted = [...records].toSorted(([a], [b]) => a - b);
    expect(entries.map(({ id, fields, payload }) => `${id} ${fields.join()} ${hexOf(payload)}`)).toEqual([
      ...sorted.map(([id, payload]) => `${id} 0,2,1 ${hexOf(payload)}`),
      `${0xffff0001} 0,1,1 ${hexOf(u32(1, -1, 1))}`,
    ]);
  });

  test('is a balanced B-tree with clean unused slots', () => {
    expect(new Set(nodes.filter(({ isLeaf }) => isLeaf).map(({ depth }) => depth)).size).toBe(1);
    expect(nodes.filter(({ depth, count }) => count > 61 || count < (depth === 0 ? 1 : 30))).toEqual([]);
    expect(nodes.filter(({ unusedAreZero }) => !unusedAreZero)).toEqual([]);
  });

  test('uses each block once, and leaves the last one free', () => {
    const all = Array.from({ length: (file.length - 0x400) / blockSize }, (_, index) => 0x400 + index * blockSize);
    expect([...blocks.toSorted((a, b) => a - b), word(0x154)]).toEqual(all);
  });

  test('is the same whatever the order of its records', () => {
    expect(Buffer.compare(writeDat('cell', new Map([...records].toReversed())), file)).toBe(0);
  });
});

test('an empty record is refused', () => {
  expect(() => writeDat('cell', new Map([[7, filled(0)]]))).toThrow('0x00000007 is empty');
});
