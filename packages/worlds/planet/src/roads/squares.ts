// The planet is cut into squares. Each has one site, where its roads meet and its town stands, and may have a link to
// each of its four neighbours.
import type { Bounds, Spot } from '@portalspace/space';

export const SQUARE_METERS = 3072;

/** Names a square. */
export type Square = number;
/** Names the border between two squares. */
export type Link = number;
/** East, north, west or south. */
export type Arm = 0 | 1 | 2 | 3;
export const ARMS: readonly Arm[] = [0, 1, 2, 3];
export const STEPS: readonly Spot[] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

/** The keys have room for this many squares beyond each edge of the planet. */
const MARGIN = 1024;
const ROWS = 16_384;

export const squareKey = (column: number, row: number): Square => (column + MARGIN) * ROWS + row + MARGIN;
export const columnOfSquare = (square: Square): number => Math.floor(square / ROWS) - MARGIN;
export const rowOfSquare = (square: Square): number => (square % ROWS) - MARGIN;
const along = (meters: number): number => Math.floor(meters / SQUARE_METERS);
export const squareAt = ({ x, y }: Spot): Square => squareKey(along(x), along(y));
export const shifted = (square: Square, east: number, north: number): Square => square + east * ROWS + north;
export const neighbourOf = (square: Square, arm: Arm): Square => shifted(square, STEPS[arm].x, STEPS[arm].y);
export const opposite = (arm: Arm): Arm => ((arm + 2) % 4) as Arm;

export const cornerOfSquare = (square: Square): Spot => ({
  x: columnOfSquare(square) * SQUARE_METERS,
  y: rowOfSquare(square) * SQUARE_METERS,
});

/** In squares, along the longer of the two axes. */
export const squaresBetween = (a: Square, b: Square): number =>
  Math.max(Math.abs(columnOfSquare(a) - columnOfSquare(b)), Math.abs(rowOfSquare(a) - rowOfSquare(b)));

export const linkOf = (square: Square, arm: Arm): Link => 2 * (arm < 2 ? square : neighbourOf(square, arm)) + (arm % 2);
/** The arm by which it leaves its first square. */
export const armOfLink = (link: Link): Arm => (link % 2) as Arm;
/** The western or southern one first. */
export function endsOfLink(link: Link): [Square, Square] {
  const first = Math.floor(link / 2);
  return [first, neighbourOf(first, armOfLink(link))];
}

export function* squaresWithin({ minX, minY, maxX, maxY }: Bounds): Generator<Square> {
  for (let column = along(minX); column <= along(maxX); column++)
    for (let row = along(minY); row <= along(maxY); row++) yield squareKey(column, row);
}

/** Those that are exactly `ring` squares away. */
export function* ringAround(square: Square, ring: number): Generator<Square> {
  for (let east = -ring; east <= ring; east++) {
    const step = Math.abs(east) === ring ? 1 : 2 * ring;
    for (let north = -ring; north <= ring; north += step) yield shifted(square, east, north);
  }
}

export const widened = ({ minX, minY, maxX, maxY }: Bounds, meters: number): Bounds => ({
  minX: minX - meters,
  minY: minY - meters,
  maxX: maxX + meters,
  maxY: maxY + meters,
});

export const overlap = (a: Bounds, b: Bounds): boolean =>
  a.minX < b.maxX && b.minX < a.maxX && a.minY < b.maxY && b.minY < a.maxY;

export function boundsOfSpots(spots: readonly Spot[]): Bounds {
  const bounds = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const { x, y } of spots) {
    bounds.minX = Math.min(bounds.minX, x);
    bounds.minY = Math.min(bounds.minY, y);
    bounds.maxX = Math.max(bounds.maxX, x);
    bounds.maxY = Math.max(bounds.maxY, y);
  }
  return bounds;
}
