import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { accessBytes, type DatFile, openDat, writeDat } from '../src/index.ts';
import { filled, join, type LaidEntry, layContainer, pattern, u32 } from './bytes.ts';

const open = (bytes: Uint8Array) => openDat(accessBytes(bytes));
const read = async (dat: DatFile, id: number) => dat.read((await dat.find(id))!);

async function idsOf(dat: DatFile, ...range: Parameters<DatFile['entries']>) {
  const ids = [];
  for await (const { id } of dat.entries(...range)) ids.push(id);
  return ids;
}

describe('a tree of five levels with scattered chains, junk in unused slots and ids on both sides of 2³¹', async () => {
  const ids = Array.from({ length: 31 }, (_, index) => 0x80000000 + (index - 15) * 0x01000001);
  const payloadOf = (id: number) => join(u32(id), pattern(248 + (id % 3) * 126 + (id % 2)));
  const laid = layContainer();
  const subtree = (part: number[]): number => {
    const middle = part.length >> 1;
    const entry = laid.record(part[middle], payloadOf(part[middle]));
    if (part.length === 1) return laid.node([entry], [part[0] % 4 === 1 ? 0xcdcdcdcd : 0]);
    return laid.node([entry], [subtree(part.slice(0, middle)), subtree(part.slice(middle + 1))]);
  };
  const dat = await open(laid.finish(subtree(ids)));

  test('gives every record, in leaves and inner nodes alike', async () => {
    for (const id of ids) expect(await read(dat, id)).toEqual(payloadOf(id));
  });

  test('has nothing between, below or above them, nor in its junk', async () => {
    for (const id of [0, 0xcdcdcdcd, 0xffffffff, ...ids.map((id) => id + 1)])
      expect(await dat.find(id)).toBeUndefined();
  });

  test('lists any range in unsigned order, with both ends included', async () => {
    expect(await idsOf(dat)).toEqual(ids);
    for (let first = 0; first < ids.length; first++) {
      const part = ids.slice(first, first + 6);
      expect(await idsOf(dat, part[0], part.at(-1))).toEqual(part);
      expect(await idsOf(dat, part[0] + 1, part.at(-1)! - 1)).toEqual(part.slice(1, -1));
    }
  });
});

/** A file whose record 1 is as given, and whose record 2 is sound. */
async function expectDamage(code: string, lay: (laid: ReturnType<typeof layContainer>) => LaidEntry) {
  const laid = layContainer();
  const dat = await open(laid.finish(laid.node([lay(laid), laid.record(2, pattern(600))])));
  await expect(read(dat, 1)).rejects.toMatchObject({ name: 'DatError', code });
  expect(await read(dat, 2)).toEqual(pattern(600));
}

describe('damage spoils one record', () => {
  test.each([
    ['loops', (blocks: number[]) => blocks[0]],
    ['ends early', () => 0],
    ['runs into a free block', (blocks: number[]) => 0x80000000 + blocks[2]],
    ['leaves the file', () => 0x7fffff00],
    ['points into the header', () => 0x140],
  ])('a chain that %s', (_, linkOf) =>
    expectDamage('bad_chain', ({ file, chain }) => {
      const blocks = chain(pattern(40_000));
      file.writeUInt32LE(linkOf(blocks), blocks[1]);
      return { id: 1, offset: blocks[0], size: 40_000 };
    }),
  );

  test('a size beyond the file', () =>
    expectDamage('too_large', ({ record }) => ({ ...record(1, pattern(9)), size: 0xffffffff })));

  const stream = deflateSync(filled(1_000_000));
  test.each([
    ['unpacks to more than it states', 'bad_compression', join(u32(100), stream)],
    ['unpacks to less', 'bad_compression', join(u32(1_000_001), stream)],
    ['is cut short', 'bad_compression', join(u32(1_000_000), stream.subarray(0, 500))],
    ['is no zlib stream', 'bad_compression', join(u32(100), filled(50, 0xff))],
    ['states four gigabytes', 'too_large', join(u32(0xffffffff), stream)],
    ['has no room for its length', 'past_end', filled(2)],
  ])('compressed data that %s', (_, code, stored) => expectDamage(code, ({ record }) => record(1, stored, 1)));
});

describe('a damaged directory', () => {
  test('with too many entries in a node loses only what is under that node', async () => {
    const { record, node, finish } = layContainer();
    const [one, two, three] = [1, 2, 3].map((id) => record(id, pattern(9)));
    const dat = await open(finish(node([two], [node([one], [0], 62), node([three])])));
    await expect(dat.find(1)).rejects.toMatchObject({ code: 'bad_directory' });
    await expect(idsOf(dat)).rejects.toMatchObject({ code: 'bad_directory' });
    const damage: string[] = [];
    expect(await idsOf(dat, 0, 9, ({ code }) => damage.push(code))).toEqual([2, 3]);
    expect(damage).toEqual(['bad_directory']);
  });

  test('that loops is refused by a search and by a listing', async () => {
    const { file, record, node, finish } = layContainer();
    const root = node([record(2, pattern(9))], [1, 1]);
    file.set(u32(root, root), root + 4);
    const dat = await open(finish(root));
    await expect(dat.find(1)).rejects.toMatchObject({ code: 'bad_directory' });
    await expect(idsOf(dat)).rejects.toMatchObject({ code: 'bad_directory' });
  });
});

describe('a file is refused', () => {
  const sound = writeDat('cell', new Map());
  const patched = (offset: number, value: number) =>
    join(sound.subarray(0, offset), u32(value), sound.subarray(offset + 4));

  test.each([
    ['when empty', 'truncated', filled(0)],
    ['when shorter than its header says', 'truncated', sound.subarray(0, -1)],
    ['when it is something else', 'not_a_dat', pattern(5000)],
    ['when from before 2005', 'old_format', join(filled(0x12c), u32(0x5442, 1024), filled(5000))],
    ['with no room in a block', 'not_a_dat', patched(0x144, 4)],
    ['with a giant block', 'not_a_dat', patched(0x144, 0x10000000)],
    ['with its root outside it', 'bad_directory', patched(0x160, 0x7000_0000)],
  ])('%s', (_, code, bytes) => expect(open(bytes)).rejects.toMatchObject({ name: 'DatError', code }));
});

test('one record costs a few pages of a large file, and a failed read is tried again', async () => {
  const bytes = writeDat('cell', new Map(Array.from({ length: 20_000 }, (_, id) => [id, u32(id)])));
  let bytesRead = 0;
  let failing = false;
  const dat = await openDat({
    size: bytes.length,
    async read(offset, length) {
      if (failing) throw new Error('the disk is away');
      bytesRead += length;
      return bytes.subarray(offset, offset + length);
    },
  });
  failing = true;
  await expect(read(dat, 777)).rejects.toThrow('the disk is away');
  failing = false;
  expect(await read(dat, 777)).toEqual(u32(777));
  expect(bytesRead).toBeLessThan(bytes.length / 20);
});
