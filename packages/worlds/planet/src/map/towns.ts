// Which towns a map names. A planet has some 60 million, so a wide map picks a few, and keeps them as it zooms in.
import { type Bounds, isWithin, metersBetween, mixBits, type Spot, type Town } from '@portalspace/space';
import { PLANET_BOUNDS } from '../land/shape.ts';
import type { Job } from '../roads/jobs.ts';
import type { Network } from '../roads/network.ts';
import { cornerOfSquare, ringAround, type Square, SQUARE_METERS, squareAt, squareKey } from '../roads/squares.ts';
import { nameOfTown } from '../towns/names.ts';

export interface RankedTown extends Town {
  /** Where two names would overlap, the one with the higher rank is printed. */
  rank: number;
}

const SIZES: Town['size'][] = ['hamlet', 'village', 'town', 'city'];
/** A district is 2² squares wide. Each order above that is twice as wide, and has the chief town of one of its quarters. */
const DISTRICT_ORDER = 2;
const ORDER_MAX = 7;
/** Names recur every 64 squares, so this many rings hold each nine times. */
const SEARCH_RINGS = 96;
const FOUND_MAX = 24;
/** Most of these may be sea. */
const TRIED_MAX = 400;

const isOnPlanet = (square: Square): boolean => {
  const { x, y } = cornerOfSquare(square);
  return isWithin(PLANET_BOUNDS, x, y);
};

const quarterOf = (order: number, column: number, row: number): number =>
  mixBits(mixBits(mixBits(order) + column) + row) & 3;

/** The largest town of a district. */
function* chiefOf(network: Network, column: number, row: number): Job<Town | undefined> {
  const side = 1 << DISTRICT_ORDER;
  let chief: Town | undefined;
  for (let at = 0; at < side * side && chief?.size !== 'city'; at++) {
    // The middle ones come first.
    const [east, north] = [at % side, Math.floor(at / side)].map((step) => (step + 1) % side);
    const square = squareKey(column * side + east, row * side + north);
    const town = isOnPlanet(square) ? yield* network.townOf(square) : undefined;
    if (town && town.radius > (chief?.radius ?? 0)) chief = town;
    yield 50;
  }
  return chief;
}

/** The highest order that has this district's chief town. */
function orderOf(column: number, row: number): number {
  let order = DISTRICT_ORDER;
  while (order < ORDER_MAX && quarterOf(order + 1, column >> 1, row >> 1) === (column & 1) + 2 * (row & 1))
    [order, column, row] = [order + 1, column >> 1, row >> 1];
  return order;
}

const ranked = (town: Town, order: number): RankedTown => ({ ...town, rank: 4 * order + SIZES.indexOf(town.size) });

/** With `apartMeters` above a square's width, only the chief town of each area that is about so wide. */
export function* townsToName(network: Network, bounds: Bounds, apartMeters: number): Job<RankedTown[]> {
  let least = 0;
  while (Math.SQRT2 * SQUARE_METERS * (1 << least) < apartMeters) least++;
  const towns: RankedTown[] = [];
  if (least > ORDER_MAX) return towns;
  const [side, meters] = [1 << DISTRICT_ORDER, SQUARE_METERS << DISTRICT_ORDER];
  for (let column = Math.floor(bounds.minX / meters); column * meters < bounds.maxX; column++) {
    for (let row = Math.floor(bounds.minY / meters); row * meters < bounds.maxY; row++) {
      const order = orderOf(column, row);
      const chief = order >= least ? yield* chiefOf(network, column, row) : undefined;
      if (chief) towns.push(ranked(chief, order));
      for (let at = 0; chief && least < DISTRICT_ORDER && at < side * side; at++) {
        const town = yield* network.townOf(squareKey(column * side + (at % side), row * side + Math.floor(at / side)));
        if (town && town.name !== chief.name) towns.push(ranked(town, 0));
        yield 50;
      }
    }
  }
  return towns.filter(({ position: { x, y } }) => isWithin(bounds, x, y));
}

/** Those within about 300 km whose names hold `letters`, which are in lower case. Names that start so come first. */
export function* searchTowns(network: Network, letters: string, near: Spot): Job<Town[]> {
  const tiers: Square[][] = [[], [], []];
  for (let ring = 0; ring <= SEARCH_RINGS && tiers[1].length < TRIED_MAX; ring++) {
    for (const square of ring === 0 ? [squareAt(near)] : ringAround(squareAt(near), ring)) {
      const name = nameOfTown(network.country.seed, square).toLowerCase();
      const at = name.indexOf(letters);
      if (at >= 0 && isOnPlanet(square)) tiers[name === letters ? 0 : at === 0 ? 1 : 2].push(square);
    }
    yield ring;
  }
  const towns: Town[] = [];
  for (const square of tiers.flat().slice(0, TRIED_MAX)) {
    const town = yield* network.townOf(square);
    if (town && towns.push(town) === FOUND_MAX) break;
    yield 50;
  }
  return towns.toSorted((a, b) => metersBetween(a.position, near) - metersBetween(b.position, near));
}
