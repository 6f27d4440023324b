// An import is one file: a header, each landblock's placements, an index, and where the index starts.
// Placements and the index are JSON, compressed with zlib, whose checksum notices damage.
import type { LandblockId, Place } from '@portalspace/world';

export const MARK = 'PSimport';
export const FORMAT_VERSION = 1;
/** The mark, then the version. Numbers are 32 bits, little-endian. */
export const HEADER_BYTES = MARK.length + 4;
export const TRAILER_BYTES = 4;

export interface Index {
  places: [name: string, place: Place][];
  landblocks: [id: LandblockId, start: number, length: number][];
}
