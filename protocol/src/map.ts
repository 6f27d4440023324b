// The map's routes, under `assets/`. protocol/assets.md describes them in words.
import type { Bounds } from '@portalspace/space';

export const MAP_PATH = 'map';
export const TILE_PIXELS = 256;
/** Each level has half the detail of the one below. A tile of the last is 24.6 km wide. */
export const TILE_LEVEL_MAX = 9;
/** What lies beyond the tiles, and the colour of open sea on them. */
export const MAP_SEA_COLOR = 0x3f7896;

/** Counted east and north from the origin, so they may be negative. */
export interface TileAddress {
  level: number;
  x: number;
  y: number;
}

export const tileMeters = (level: number): number => 48 * 2 ** level;
export const tilePath = ({ level, x, y }: TileAddress): string => `${MAP_PATH}/tiles/${level}/${x}/${y}`;

/** Whether a world with these bounds has the tile. */
export function isTile({ level, x, y }: TileAddress, { minX, minY, maxX, maxY }: Bounds): boolean {
  if (![level, x, y].every(Number.isInteger) || level < 0 || level > TILE_LEVEL_MAX) return false;
  const meters = tileMeters(level);
  return (x + 1) * meters > minX && x * meters < maxX && (y + 1) * meters > minY && y * meters < maxY;
}

/** Something with a name and a place, in whole metres. */
export interface MapSpot {
  name: string;
  x: number;
  y: number;
  /** In a dungeon, x and y say nothing of where it lies on the map. */
  layer: 'outdoors' | 'indoors' | 'dungeon';
}

/** What is the same for every viewer. */
export interface MapOverview {
  /** Around all the ground, in metres. */
  bounds: { west: number; south: number; east: number; north: number };
  places: MapSpot[];
}

/** What one viewer's map shows now. */
export interface MapNow {
  /** `place` is the exact spot as a PLACE. */
  players: (MapSpot & { place: string })[];
  pins: (MapSpot & { place: string; color?: number; command?: string; removeCommand?: string })[];
  /** The chunks that the server has loaded. Empty for anyone below a builder, since they tell where players are. */
  loaded: number[];
  /** Followed by a space and a PLACE, it takes the viewer there. */
  travelCommand?: string;
}
