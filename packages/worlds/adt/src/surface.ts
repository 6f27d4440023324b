import { CHUNKS_PER_SIDE, HEIGHTS_PER_CHUNK, SQUARES_PER_CHUNK, type Tile } from '@portalspace/adt-tile';
import type { Ground } from '@portalspace/space';

export const TILES_PER_SIDE = 64;
export const YARD_METERS = 0.9144;
const SQUARES_PER_TILE = CHUNKS_PER_SIDE * SQUARES_PER_CHUNK;
const SQUARES_PER_SIDE = TILES_PER_SIDE * SQUARES_PER_TILE;
const SQUARE_YARDS = 1600 / 3 / SQUARES_PER_TILE;
/** A point this many squares from an edge is on it: thirds of a yard have no exact double. */
const ROUNDING_SQUARES = 1e-9;

/** A point of the map, with its squares counted from the north-west corner of its tile. */
export interface Spot {
  /** `row * TILES_PER_SIDE + column` */
  tile: number;
  south: number;
  east: number;
}

function squaresFromCorner(yards: number): number {
  const squares = SQUARES_PER_SIDE / 2 - yards / SQUARE_YARDS;
  return Math.abs(squares - Math.round(squares)) < ROUNDING_SQUARES ? Math.round(squares) : squares;
}

/** X is north and Y west. An edge belongs to the tile south or east of it. Off the map there is no spot. */
export function spotAt(x: number, y: number): Spot | undefined {
  const [south, east] = [squaresFromCorner(x), squaresFromCorner(y)];
  if (!(south >= 0 && south < SQUARES_PER_SIDE && east >= 0 && east < SQUARES_PER_SIDE)) return undefined;
  return {
    tile: Math.floor(south / SQUARES_PER_TILE) * TILES_PER_SIDE + Math.floor(east / SQUARES_PER_TILE),
    south: south % SQUARES_PER_TILE,
    east: east % SQUARES_PER_TILE,
  };
}

/** Each square is four triangles that meet at its centre. The normal is in the format's axes too. */
export function groundOf({ bases, heights, holes }: Tile, { south, east }: Spot): Ground {
  const chunk = Math.floor(south / SQUARES_PER_CHUNK) * CHUNKS_PER_SIDE + Math.floor(east / SQUARES_PER_CHUNK);
  const [row, column] = [Math.floor(south) % SQUARES_PER_CHUNK, Math.floor(east) % SQUARES_PER_CHUNK];
  if (holes[chunk * SQUARES_PER_CHUNK + row] & (1 << column)) return { ok: false, code: 'hole' };

  const first = chunk * HEIGHTS_PER_CHUNK + 17 * row + column;
  const [northWest, northEast, centre, southWest, southEast] = [0, 1, 9, 17, 18].map((step) => heights[first + step]);
  const [u, v] = [east % 1, south % 1];
  const [isNorthEast, isNorthWest] = [v <= u, u + v <= 1];
  // How much the triangle's plane rises across a square, eastwards and southwards.
  let rise: [east: number, south: number];
  if (isNorthEast && isNorthWest) rise = [northEast - northWest, 2 * centre - northWest - northEast];
  else if (isNorthWest) rise = [2 * centre - northWest - southWest, southWest - northWest];
  else if (isNorthEast) rise = [northEast + southEast - 2 * centre, southEast - northEast];
  else rise = [southEast - southWest, southWest + southEast - 2 * centre];

  const length = Math.sqrt(rise[0] * rise[0] + rise[1] * rise[1] + SQUARE_YARDS * SQUARE_YARDS);
  return {
    ok: true,
    z: bases[chunk] + centre + rise[0] * (u - 0.5) + rise[1] * (v - 0.5),
    normal: { x: rise[1] / length, y: rise[0] / length, z: SQUARE_YARDS / length },
    waterDepth: 0,
  };
}
