import { LRUCache } from 'lru-cache';
import { DatError } from '../errors.ts';
import { FREE_BIT, HEADER_END, LINK_BYTES } from './header.ts';

/** A file, or anything else that can be read at an offset. */
export interface RandomAccess {
  readonly size: number;
  /** The range always lies within `size`. */
  read(offset: number, length: number): Promise<Uint8Array>;
}

/** Reads the first `size` payload bytes of the chain of blocks that starts at `offset`. */
export type ChainReader = (offset: number, size: number) => Promise<Uint8Array>;

/** Blocks are small and chains mostly run forwards, so the file is read in pages. */
const PAGE_BYTES = 32 * 1024;
/** 4 MiB for each open file. Beyond that the page used longest ago is dropped. */
const PAGES_MAX = 128;
/** A 4096² image with alpha, and its header. Anything larger is taken for damage. */
export const RECORD_BYTES_MAX = 65 * 1024 * 1024;
const NO_BYTES = new Uint8Array(0);

export function createChainReader(file: RandomAccess, blockSize: number): ChainReader {
  const pages = new LRUCache<number, Promise<Uint8Array>>({ max: PAGES_MAX });

  /** Pages overlap by a block, so that each block lies whole in the page in which it starts. */
  function pageAt(start: number): Promise<Uint8Array> {
    let page = pages.get(start);
    if (!page) {
      page = file.read(start, Math.min(PAGE_BYTES + blockSize, file.size - start));
      pages.set(start, page);
      page.catch(() => pages.delete(start));
    }
    return page;
  }

  /** Calls `visit` with each block's page, where its payload starts in that page, and how much of it is wanted. */
  async function walk(
    first: number,
    size: number,
    visit?: (page: Uint8Array, start: number, length: number) => void,
  ): Promise<void> {
    const visited = new Set<number>();
    let page: Uint8Array = NO_BYTES;
    let pageStart = -1;
    for (let offset = first, owed = size; owed > 0;) {
      const length = Math.min(owed, blockSize - LINK_BYTES);
      if (offset === 0) throw new DatError('bad_chain', `its block chain ends ${owed} bytes early`);
      if (offset >= FREE_BIT) throw new DatError('bad_chain', 'its block chain runs into a free block');
      if (offset < HEADER_END || offset + LINK_BYTES + length > file.size) {
        throw new DatError('bad_chain', `its block chain leaves the file at offset ${offset}`);
      }
      if (visited.has(offset)) throw new DatError('bad_chain', `its block chain loops at offset ${offset}`);
      visited.add(offset);
      const at = offset % PAGE_BYTES;
      if (offset - at !== pageStart) page = await pageAt((pageStart = offset - at));
      visit?.(page, at + LINK_BYTES, length);
      offset = (page[at] | (page[at + 1] << 8) | (page[at + 2] << 16) | (page[at + 3] << 24)) >>> 0;
      owed -= length;
    }
  }

  return async (first, size) => {
    if (size > Math.min(file.size, RECORD_BYTES_MAX)) throw new DatError('too_large', `it claims to be ${size} bytes`);
    // A large record gets its memory only once its chain has proved sound.
    if (size > PAGE_BYTES) await walk(first, size);
    const bytes = new Uint8Array(size);
    let filled = 0;
    await walk(first, size, (page, start, length) => {
      bytes.set(page.subarray(start, start + length), filled);
      filled += length;
    });
    return bytes;
  };
}
