import { TILE_PIXELS, type TileAddress, tileMeters } from '@portalspace/protocol';
import { CELL_METERS, CHUNK_METERS, type ChunkKey, chunkKey, originOf } from '@portalspace/space';

/** A tile's square of the world. Pixels count right from `west` and down from `north`. */
export interface TileFrame {
  west: number;
  north: number;
  meters: number;
  metersPerPixel: number;
  /** Terrain vertices to a side of one sample of the ground: more than one where a pixel is wider than a cell. */
  stride: number;
}

/** So many samples around a tile have a say in it. */
export const MARGIN_SAMPLES = 5;

export function frameOf({ level, x, y }: TileAddress): TileFrame {
  const meters = tileMeters(level);
  const metersPerPixel = meters / TILE_PIXELS;
  const stride = Math.max(1, metersPerPixel / CELL_METERS);
  return { west: x * meters, north: (y + 1) * meters, meters, metersPerPixel, stride };
}

export function pixelOf({ west, north, metersPerPixel }: TileFrame, x: number, y: number): [number, number] {
  return [(x - west) / metersPerPixel, (north - y) / metersPerPixel];
}

/** Those that the frame covers, or comes within so many metres of. */
export function chunksIn({ west, north, meters }: TileFrame, marginMeters: number): ChunkKey[] {
  const linesFrom = (start: number): number[] => {
    const first = Math.floor((start - marginMeters) / CHUNK_METERS);
    const end = Math.ceil((start + meters + marginMeters) / CHUNK_METERS);
    return Array.from({ length: end - first }, (_, index) => first + index);
  };
  const rows = linesFrom(north - meters);
  return linesFrom(west).flatMap((column) => rows.map((row) => chunkKey(column, row)));
}

const reachOf = ({ stride }: TileFrame): number => (MARGIN_SAMPLES + 1) * stride * CELL_METERS;

/** All that can change how it looks. */
export const chunksUnder = (frame: TileFrame): ChunkKey[] => chunksIn(frame, reachOf(frame));

/** Whether a chunk is among those under a tile. */
export function restsOn(tile: TileAddress, chunk: ChunkKey): boolean {
  const frame = frameOf(tile);
  const { x, y } = originOf(chunk);
  const touches = (corner: number, start: number): boolean =>
    corner + CHUNK_METERS > start - reachOf(frame) && corner < start + frame.meters + reachOf(frame);
  return touches(x, frame.west) && touches(y, frame.north - frame.meters);
}
