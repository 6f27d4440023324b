import type { Square } from '@portalspace/mover';
import type { Point } from '@portalspace/space';

export const TILE_METERS = 30;
/** A tile is built with this much of its neighbours, so that their edges agree. */
export const BORDER_METERS = 1;
export const SQUARE_METERS = TILE_METERS + 2 * BORDER_METERS;
/** Every half metre. One more than a power of two, so that the square can be halved down to single steps. */
export const SAMPLES = 2 * SQUARE_METERS + 1;

/** What one navmesh covers. Recast works in single precision, so its tiles lie near an origin of their own. */
export interface Sheet {
  layer: number;
  origin: Point;
  /** The highest step that it leads over. */
  stepMeters: number;
  /** It leads along the very edges of floors, and over the cracks between them. */
  isDaring?: boolean;
}

/** Counted east and north from a navmesh's origin. */
export interface Tile {
  x: number;
  y: number;
}

/** No walk leads anywhere near 2¹⁴ tiles from its navmesh's origin. */
export const keyOfTile = ({ x, y }: Tile): number => x * 0x8000 + y;

/** What a polygon lies on. Where two surfaces coincide, Recast keeps the greater. */
export const Footing = { none: 0, terrain: 1, solid: 2 } as const;

export const flagOf = (footing: number): number => 1 << footing;

export function squareOf({ layer, origin }: Pick<Sheet, 'layer' | 'origin'>, tile: Tile): Square {
  const [x, y] = [origin.x + tile.x * TILE_METERS - BORDER_METERS, origin.y + tile.y * TILE_METERS - BORDER_METERS];
  return { layer, x, y, meters: SQUARE_METERS, samples: SAMPLES };
}
