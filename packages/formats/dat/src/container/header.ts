import { ByteReader } from '../byte-reader.ts';
import { DatError } from '../errors.ts';
import { array, struct, u32, u8 } from '../layout.ts';

export const HEADER_OFFSET = 0x140;
export const HEADER_END = 0x190;
export const MAGIC = 0x5442;
/** Where files from before June 2005 have the same magic. */
const OLD_MAGIC_OFFSET = 0x12c;
export const HIGHRES_SUBSET = 0x69466948;
/** Every block begins with the offset of the next. With this bit set, the block is free. */
export const FREE_BIT = 0x80000000;
export const LINK_BYTES = 4;
/** Retail uses 256 and 1024. Far outside that, a chain's bookkeeping or a page of the file would grow out of hand. */
const BLOCK_BYTES_MIN = 64;
const BLOCK_BYTES_MAX = 32 * 1024;

export interface DatHeader {
  magic: number;
  blockSize: number;
  fileSize: number;
  dataSet: number;
  dataSubset: number;
  freeHead: number;
  freeTail: number;
  freeCount: number;
  root: number;
  lruNew: number;
  lruOld: number;
  useLru: number;
  masterMapId: number;
  engineVersion: number;
  gameVersion: number;
  versionGuid: number[];
  versionMinor: number;
}

export const headerLayout = struct<DatHeader>({
  magic: u32,
  blockSize: u32,
  fileSize: u32,
  dataSet: u32,
  dataSubset: u32,
  freeHead: u32,
  freeTail: u32,
  freeCount: u32,
  root: u32,
  lruNew: u32,
  lruOld: u32,
  useLru: u32,
  masterMapId: u32,
  engineVersion: u32,
  gameVersion: u32,
  versionGuid: array(u8, 16),
  versionMinor: u32,
});

export type DatRole = 'portal' | 'highres' | 'cell' | 'other';

/** What a file holds, whatever its name. */
export function roleOf({ dataSet, dataSubset }: DatHeader): DatRole {
  if (dataSet === 1) return dataSubset === HIGHRES_SUBSET ? 'highres' : 'portal';
  return dataSet === 2 ? 'cell' : 'other';
}

/** `start` is the first `HEADER_END` bytes of a file, or all of a shorter one. Messages complete "The file …". */
export function parseHeader(start: Uint8Array, fileLength: number): DatHeader {
  if (start.length < HEADER_END) {
    throw new DatError('truncated', `is truncated or not a dat file: it has only ${fileLength} bytes. Copy it again.`);
  }
  const header = headerLayout.read(new ByteReader(start.subarray(HEADER_OFFSET)));
  if (header.magic !== MAGIC) {
    if (new ByteReader(start.subarray(OLD_MAGIC_OFFSET)).u32() !== MAGIC) {
      throw new DatError('not_a_dat', "is not an Asheron's Call dat file.");
    }
    throw new DatError(
      'old_format',
      'is in the format used before Throne of Destiny (2005). Use client_portal.dat and client_cell_1.dat from the final 2017 client.',
    );
  }
  if (fileLength < header.fileSize) {
    throw new DatError(
      'truncated',
      `is truncated: it has ${fileLength} of its ${header.fileSize} bytes. Copy it again.`,
    );
  }
  if (header.blockSize < BLOCK_BYTES_MIN || header.blockSize > BLOCK_BYTES_MAX) {
    throw new DatError('not_a_dat', `has a damaged header: its block size is ${header.blockSize}. Copy it again.`);
  }
  return header;
}
