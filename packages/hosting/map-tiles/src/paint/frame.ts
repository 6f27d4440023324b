import { TILE_PIXELS, type TileAddress, tileMeters } from '@portalspace/protocol';
import {
  CELL_METERS,
  CHUNK_METERS,
  type ChunkKey,
  landblockOf,
  LANDBLOCKS_PER_SIDE,
  originOf,
} from '@portalspace/space';

/** A tile's square of the world. Pixels count right from `west` and down from `north`. */
export interface Frame {
  west: number;
  north: number;
  meters: number;
  metersPerPixel: number;
  /** Terrain vertices to a side of one sample of the ground: more than one where a pixel is wider than a cell. */
  stride: number;
}

/** So many samples around a tile have a say in it. */
export const MARGIN_SAMPLES = 5;

export function frameOf({ level, x, y }: TileAddress): Frame {
  const meters = tileMeters(level);
  const metersPerPixel = meters / TILE_PIXELS;
  const stride = Math.max(1, metersPerPixel / CELL_METERS);
  return { west: x * meters, north: (y + 1) * meters, meters, metersPerPixel, stride };
}

export function pixelOf({ west, north, metersPerPixel }: Frame, x: number, y: number): [number, number] {
  return [(x - west) / metersPerPixel, (north - y) / metersPerPixel];
}

/** Those that the frame covers, or comes within so many metres of. */
export function landblocksIn({ west, north, meters }: Frame, marginMeters: number): ChunkKey[] {
  const linesFrom = (start: number): number[] => {
    const first = Math.max(0, Math.floor((start - marginMeters) / CHUNK_METERS));
    const end = Math.min(LANDBLOCKS_PER_SIDE, Math.ceil((start + meters + marginMeters) / CHUNK_METERS));
    return Array.from({ length: end - first }, (_, index) => first + index);
  };
  const rows = linesFrom(north - meters);
  return linesFrom(west).flatMap((column) => rows.map((row) => landblockOf(column, row)));
}

const reachOf = ({ stride }: Frame): number => (MARGIN_SAMPLES + 1) * stride * CELL_METERS;

/** All that can change how it looks. */
export const landblocksUnder = (frame: Frame): ChunkKey[] => landblocksIn(frame, reachOf(frame));

/** Whether a landblock is among those under a tile. */
export function restsOn(tile: TileAddress, landblock: ChunkKey): boolean {
  const frame = frameOf(tile);
  const { x, y } = originOf(landblock);
  const touches = (corner: number, start: number): boolean =>
    corner + CHUNK_METERS > start - reachOf(frame) && corner < start + frame.meters + reachOf(frame);
  return touches(x, frame.west) && touches(y, frame.north - frame.meters);
}
