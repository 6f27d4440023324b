// The files in which a server gives its land to clients. They are compressed on the way.
import type { ChunkKey, GroundGrid } from '@portalspace/space';

export const gridFileOf = (chunk: ChunkKey, stride: number): string => `ground/${chunk}/${stride}`;
export const sitesFileOf = (chunk: ChunkKey): string => `sites/${chunk}`;

const HEADER = ['west', 'south', 'squareWidth', 'squareDepth', 'columns', 'rows'] as const;
const HEADER_BYTES = 8 * HEADER.length;

/** Each float's bits less those of the one before it, with all the lowest bytes first. That compresses well. */
export function packFloats(floats: Float32Array): Uint8Array {
  const bits = new Int32Array(floats.buffer, floats.byteOffset, floats.length);
  const bytes = new Uint8Array(4 * bits.length);
  for (let at = 0; at < bits.length; at++) {
    const step = (bits[at] - (at > 0 ? bits[at - 1] : 0)) | 0;
    const zigzag = (step << 1) ^ (step >> 31);
    for (let plane = 0; plane < 4; plane++) bytes[plane * bits.length + at] = zigzag >>> (8 * plane);
  }
  return bytes;
}

export function unpackFloats(bytes: Uint8Array): Float32Array {
  const bits = new Int32Array(bytes.length / 4);
  for (let at = 0; at < bits.length; at++) {
    let zigzag = 0;
    for (let plane = 0; plane < 4; plane++) zigzag |= bytes[plane * bits.length + at] << (8 * plane);
    bits[at] = (at > 0 ? bits[at - 1] : 0) + ((zigzag >>> 1) ^ -(zigzag & 1));
  }
  return new Float32Array(bits.buffer);
}

export function packGrid(grid: GroundGrid): Uint8Array {
  const { heights, diagonals } = grid;
  const bytes = new Uint8Array(HEADER_BYTES + diagonals.length + heights.byteLength);
  const view = new DataView(bytes.buffer);
  HEADER.forEach((key, at) => view.setFloat64(8 * at, grid[key], true));
  bytes.set(diagonals, HEADER_BYTES);
  bytes.set(packFloats(heights), HEADER_BYTES + diagonals.length);
  return bytes;
}

export function unpackGrid(bytes: Uint8Array): GroundGrid {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const [west, south, squareWidth, squareDepth, columns, rows] = HEADER.map((_, at) => view.getFloat64(8 * at, true));
  const end = HEADER_BYTES + columns * rows;
  const [diagonals, heights] = [bytes.slice(HEADER_BYTES, end), unpackFloats(bytes.subarray(end))];
  return { west, south, squareWidth, squareDepth, columns, rows, heights, diagonals };
}
