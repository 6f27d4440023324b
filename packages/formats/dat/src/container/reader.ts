import { LRUCache } from 'lru-cache';
import { DatError } from '../errors.ts';
import { createChainReader, type RandomAccess } from './chains.ts';
import { type DatEntry, type DirectoryNode, NODE_BYTES, parseNode } from './directory.ts';
import { type DatHeader, HEADER_END, parseHeader } from './header.ts';
import { inflateRecord } from './inflate.ts';

/** An open dat, read on demand. Damage throws a `DatError` from the call that meets it, and the rest stays readable. */
export interface DatFile {
  readonly header: DatHeader;
  find(id: number): Promise<DatEntry | undefined>;
  /** The record's bytes, inflated. */
  read(entry: DatEntry): Promise<Uint8Array>;
  /**
   * The entries from `firstId` to `lastId` inclusive, ascending. With `onDamage`, a damaged part of the directory is
   * passed over, where it would otherwise end the walk.
   */
  entries(firstId?: number, lastId?: number, onDamage?: (error: DatError) => void): AsyncGenerator<DatEntry>;
}

/** Retail needs four levels. A deeper walk means that the directory loops. */
const DEPTH_MAX = 16;
/** About 3 MB for each open file. Beyond that the node used longest ago is dropped. */
const NODES_MAX = 512;

export async function openDat(file: RandomAccess): Promise<DatFile> {
  const header = parseHeader(await file.read(0, Math.min(HEADER_END, file.size)), file.size);
  const readChain = createChainReader(file, header.blockSize);
  const nodes = new LRUCache<number, Promise<DirectoryNode>>({ max: NODES_MAX });

  function nodeAt(offset: number, depth: number): Promise<DirectoryNode> {
    if (depth > DEPTH_MAX) throw new DatError('bad_directory', 'the directory loops');
    let node = nodes.get(offset);
    if (!node) {
      node = readChain(offset, NODE_BYTES).then(parseNode);
      nodes.set(offset, node);
      node.catch(() => nodes.delete(offset));
    }
    return node;
  }

  async function find(id: number): Promise<DatEntry | undefined> {
    for (let offset = header.root, depth = 0; ; depth++) {
      const { entries, children } = await nodeAt(offset, depth);
      const index = firstAtOrAbove(entries, id);
      if (entries[index]?.id === id) return entries[index];
      if (children.length === 0) return undefined;
      offset = children[index];
    }
  }

  async function* entriesBetween(
    firstId = 0,
    lastId = 0xffffffff,
    onDamage?: (error: DatError) => void,
  ): AsyncGenerator<DatEntry> {
    const visited = new Set<number>();
    /** What is left to visit, last first: entries, and the nodes between them. */
    const pending: (DatEntry | { node: number; depth: number })[] = [{ node: header.root, depth: 0 }];

    async function expand(offset: number, depth: number): Promise<void> {
      if (visited.has(offset)) throw new DatError('bad_directory', 'the directory loops');
      visited.add(offset);
      const { entries, children } = await nodeAt(offset, depth);
      const first = firstAtOrAbove(entries, firstId);
      for (let index = firstAtOrAbove(entries, lastId + 1); index >= first; index--) {
        if (children.length > 0) pending.push({ node: children[index], depth: depth + 1 });
        if (index > first) pending.push(entries[index - 1]);
      }
    }

    for (let next = pending.pop(); next; next = pending.pop()) {
      if ('id' in next) {
        yield next;
        continue;
      }
      await expand(next.node, next.depth).catch((error: unknown) => {
        if (!onDamage || !(error instanceof DatError)) throw error;
        onDamage(error);
      });
    }
  }

  async function read({ offset, size, flags }: DatEntry): Promise<Uint8Array> {
    const stored = await readChain(offset, size);
    return flags & 1 ? inflateRecord(stored) : stored;
  }

  await nodeAt(header.root, 0).catch((error: unknown) => {
    if (!(error instanceof DatError)) throw error;
    throw new DatError('bad_directory', `has a damaged directory (${error.message}). Copy it again.`);
  });
  return { header, find, read, entries: entriesBetween };
}

function firstAtOrAbove(entries: readonly DatEntry[], id: number): number {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entries[middle].id < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A dat that is already in memory. */
export function accessBytes(bytes: Uint8Array): RandomAccess {
  return { size: bytes.length, read: (offset, length) => Promise.resolve(bytes.subarray(offset, offset + length)) };
}
