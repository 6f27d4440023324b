// An import is one file: a header, blocks of placements, an index, and where the index starts.
// Each block and the index is JSON, compressed with zlib, whose checksum notices damage.
import type { StoredPlacement } from '@portalspace/runtime';
import type { ChunkKey, Place } from '@portalspace/space';

export const MARK = 'PSimport';
export const FORMAT_VERSION = 1;
/** The mark, then the version. Numbers are 32 bits, little-endian. */
export const HEADER_BYTES = MARK.length + 4;
export const TRAILER_BYTES = 4;

/** One landblock or several, since most have too little to be worth compressing alone. */
export type Block = Record<ChunkKey, StoredPlacement[]>;

export interface Index {
  places: [name: string, place: Place][];
  blocks: [start: number, length: number, landblocks: ChunkKey[]][];
}
