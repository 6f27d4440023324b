import { formatId } from '@portalspace/common';
import { ByteWriter } from '../byte-writer.ts';
import { ITERATION_ID } from '../ids.ts';
import { type DatEntry, NODE_BYTES, NODE_ENTRIES_MAX, writeNode } from './directory.ts';
import { type DatRole, FREE_BIT, HEADER_OFFSET, headerLayout, HIGHRES_SUBSET, LINK_BYTES, MAGIC } from './header.ts';

const FIRST_BLOCK = 0x400;
const JOURNAL_OFFSET = 0x100;
const NOTHING_PENDING = [0x00, 0x50, 0x4c, 0x00, 0x00];
const VERSION_GUID = [0xd2, 0xd7, 0xa7, 0x34, 0x2f, 0x72, 0x46, 0x4c, 0x8a, 0xb4, 0xef, 0x51, 0x4f, 0x85, 0x6f, 0xfd];
/** One date for every entry keeps the output the same from run to run. */
const ENTRY_DATE = 1_700_000_000;
/** One patch, numbered 1. */
const FIRST_ITERATION = Uint8Array.of(1, 0, 0, 0, 0xff, 0xff, 0xff, 0xff, 1, 0, 0, 0);

const headerFields = {
  portal: { blockSize: 1024, dataSet: 1, dataSubset: 0, engineVersion: 110 },
  highres: { blockSize: 1024, dataSet: 1, dataSubset: HIGHRES_SUBSET, engineVersion: 110 },
  cell: { blockSize: 256, dataSet: 2, dataSubset: 1, engineVersion: 22 },
};

/** How many nodes one level of the tree needs for `count` entries, less the separators that move up. */
const nodesFor = (count: number): number => Math.ceil((count + 1) / (NODE_ENTRIES_MAX + 1));

function treeSize(count: number): number {
  const nodes = nodesFor(count);
  return nodes === 1 ? 1 : nodes + treeSize(nodes - 1);
}

/** Bulk-loads sorted entries level by level, with evenly filled nodes. Returns the offset of the root. */
function writeTree(entries: DatEntry[], children: number[], append: (bytes: Uint8Array) => number): number {
  const nodes = nodesFor(entries.length);
  const kept = entries.length - (nodes - 1);
  const separators: DatEntry[] = [];
  const offsets: number[] = [];
  for (let node = 0, start = 0; node < nodes; node++) {
    const end = start + Math.floor(kept / nodes) + (node < kept % nodes ? 1 : 0);
    offsets.push(append(writeNode({ entries: entries.slice(start, end), children: children.slice(start, end + 1) })));
    if (node < nodes - 1) separators.push(entries[end]);
    start = end + 1;
  }
  return nodes === 1 ? offsets[0] : writeTree(separators, offsets, append);
}

/** A whole dat file. The same records give the same bytes. An iteration record is added if there is none. */
export function writeDat(role: Exclude<DatRole, 'other'>, records: ReadonlyMap<number, Uint8Array>): Uint8Array {
  const { blockSize } = headerFields[role];
  const payloadBytes = blockSize - LINK_BYTES;
  const blocksFor = (size: number): number => Math.ceil(size / payloadBytes);
  const sorted = [...new Map([[ITERATION_ID, FIRST_ITERATION], ...records])].toSorted(([a], [b]) => a - b);

  // Other tools take a file without a free block for a new one, and overwrite it.
  let blocks = 1 + treeSize(sorted.length) * blocksFor(NODE_BYTES);
  for (const [id, bytes] of sorted) {
    if (bytes.length === 0) throw new RangeError(`record ${formatId(id)} is empty`);
    blocks += blocksFor(bytes.length);
  }
  const fileSize = FIRST_BLOCK + blocks * blockSize;
  if (fileSize > FREE_BIT) throw new RangeError(`a dat holds at most 2 GiB, and this one needs ${fileSize} bytes`);
  const file = new Uint8Array(fileSize);
  const view = new DataView(file.buffer);
  let end = FIRST_BLOCK;

  function append(bytes: Uint8Array): number {
    const first = end;
    for (let done = 0; done < bytes.length; done += payloadBytes, end += blockSize) {
      if (done + payloadBytes < bytes.length) view.setUint32(end, end + blockSize, true);
      file.set(bytes.subarray(done, done + payloadBytes), end + LINK_BYTES);
    }
    return first;
  }

  const entries = sorted.map(([id, bytes]): DatEntry => {
    const version = id === ITERATION_ID ? 1 : 2;
    return { flags: 0, version, id, offset: append(bytes), size: bytes.length, date: ENTRY_DATE, iteration: 1 };
  });
  const root = writeTree(entries, [], append);
  view.setUint32(end, FREE_BIT, true);

  const header = new ByteWriter();
  headerLayout.write(header, {
    ...headerFields[role],
    magic: MAGIC,
    fileSize,
    freeHead: end,
    freeTail: end,
    freeCount: 1,
    root,
    lruNew: 0,
    lruOld: 0,
    useLru: 0,
    masterMapId: 0,
    gameVersion: 0,
    versionGuid: VERSION_GUID,
    versionMinor: 6657,
  });
  file.set(NOTHING_PENDING, JOURNAL_OFFSET);
  file.set(header.finish(), HEADER_OFFSET);
  return file;
}
