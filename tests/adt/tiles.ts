// Lays out ADT files from the format's description, with none of the reader's code.

export const TILE_YARDS = 1600 / 3;
export const SQUARE_YARDS = TILE_YARDS / 128;

export function chunk(tag: string, ...payload: Uint8Array[]) {
  const frame = Buffer.from(`${tag.split('').toReversed().join('')}....`);
  const bytes = Buffer.concat([frame, ...payload]);
  bytes.writeUInt32LE(bytes.length - 8, 4);
  return bytes;
}

export const version = (number: number) => chunk('MVER', Uint8Array.of(number, 0, 0, 0));

interface TileOptions {
  /** Above the base, at so many squares south and east of the tile's corner. */
  height?: (south: number, east: number) => number;
  base?: number;
  /** Changes a chunk's bytes, which begin with its tag. */
  change?: (bytes: Buffer, index: number) => void;
  /** The newer layout: no offset, 64-bit holes, and another sub-chunk before the heights. */
  split?: boolean;
  chunks?: number;
}

export function layTile({ height = () => 0, base = 0, change, split, chunks = 256 }: TileOptions = {}) {
  const mapChunks = Array.from({ length: chunks }, (_, index) => {
    const [header, heights] = [Buffer.alloc(128), Buffer.alloc(580)];
    for (let i = 0; i < 145; i++) {
      const [row, column] = i % 17 < 9 ? [Math.floor(i / 17), i % 17] : [Math.floor(i / 17) + 0.5, (i % 17) - 8.5];
      heights.writeFloatLE(height(8 * (index >> 4) + row, 8 * (index & 15) + column), 4 * i);
    }
    header.writeUInt32LE(split ? 0x10000 : 136, split ? 0 : 0x14);
    header.writeFloatLE(base, 0x70);
    const bytes = chunk('MCNK', header, ...(split ? [chunk('MCCV', Buffer.alloc(5))] : []), chunk('MCVT', heights));
    change?.(bytes, index);
    return bytes;
  });
  const oddLength = chunk('MTEX', Buffer.alloc(3));
  return Buffer.concat([version(18), chunk('MHDR', Buffer.alloc(64)), oddLength, ...mapChunks, chunk('MFBO')]);
}

/** The format's X and Y at so many squares south and east of the corner of tile 42_29. */
export const at = (south: number, east: number): [number, number] => [
  1600 - south * SQUARE_YARDS,
  -16000 / 3 - east * SQUARE_YARDS,
];
