import { ByteReader } from '../byte-reader.ts';
import { ByteWriter } from '../byte-writer.ts';
import { DatError } from '../errors.ts';
import { array, struct, u16, u32 } from '../layout.ts';

export const NODE_BYTES = 1716;
export const NODE_ENTRIES_MAX = 61;
/** What one widely used writer leaves in a leaf's child slots, in place of zero. */
const UNINITIALISED = 0xcdcdcdcd;

export interface DatEntry {
  /** 0x1: compressed. */
  flags: number;
  version: number;
  id: number;
  offset: number;
  /** As stored, so before inflating. */
  size: number;
  date: number;
  iteration: number;
}

/** A B-tree node. `children[i]` holds the ids below `entries[i]`; a leaf has no children. */
export interface DirectoryNode {
  entries: DatEntry[];
  children: number[];
}

const childSlots = array(u32, NODE_ENTRIES_MAX + 1);
const entry = struct<DatEntry>({
  flags: u16,
  version: u16,
  id: u32,
  offset: u32,
  size: u32,
  date: u32,
  iteration: u32,
});

export function parseNode(bytes: Uint8Array): DirectoryNode {
  const reader = new ByteReader(bytes);
  const slots = childSlots.read(reader);
  const count = reader.u32();
  if (count > NODE_ENTRIES_MAX) throw new DatError('bad_directory', `a directory node claims ${count} entries`);
  const isLeaf = slots[0] === 0 || slots[0] === UNINITIALISED;
  return { entries: array(entry, count).read(reader), children: isLeaf ? [] : slots.slice(0, count + 1) };
}

export function writeNode({ entries, children }: DirectoryNode): Uint8Array {
  const writer = new ByteWriter();
  for (let slot = 0; slot <= NODE_ENTRIES_MAX; slot++) writer.u32(children[slot] ?? 0);
  writer.u32(entries.length);
  array(entry, entries.length).write(writer, entries);
  writer.bytes(new Uint8Array((NODE_ENTRIES_MAX - entries.length) * entry.bytesMin));
  return writer.finish();
}
