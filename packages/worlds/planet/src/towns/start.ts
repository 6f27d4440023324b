// The town in which players start.
import { metersBetween, type Town } from '@portalspace/space';
import { PLANET_METERS } from '../land/shape.ts';
import type { Job } from '../roads/jobs.ts';
import type { Network } from '../roads/network.ts';
import { shareLandmass } from '../roads/route.ts';
import { ringAround, type Square, SQUARE_METERS, squareAt, cornerOfSquare } from '../roads/squares.ts';

export const PLACES_MAX = 16;
/** They are looked for within so many squares. */
const PLACES_RINGS_MAX = 8;
/** Regions are tried on rings around the planet's middle, so many squares apart. */
const REGIONS = { squares: 12, rings: 40 };
/** A start is sought in the squares within so many of a region's middle, in so many regions at most. */
const SEARCH = { rings: 3, regions: 10 };
/** Low country: metres above the sea, judged from samples this far apart. */
const LOWLAND = { least: 8, most: 160, spacingMeters: 4 * SQUARE_METERS };
const SIZES: Town['size'][] = ['hamlet', 'village', 'town', 'city'];

export interface Start {
  square: Square;
  /** Nearest first, from its own. */
  towns: { square: Square; town: Town }[];
}

/** Mild lowlands first, and then any land. */
function* regionsOf({ country }: Network): Generator<Square> {
  const middle = squareAt({ x: PLANET_METERS / 2, y: PLANET_METERS / 2 });
  const others: Square[] = [];
  for (let ring = 0; ring < REGIONS.rings; ring++) {
    for (const near of ringAround(middle, ring)) {
      const square = middle + (near - middle) * REGIONS.squares;
      const corner = cornerOfSquare(square);
      const height = country.heightAt(corner.x, corner.y, LOWLAND.spacingMeters) - country.seaLevel;
      if (height <= 0) continue;
      if (
        height > LOWLAND.least &&
        height < LOWLAND.most &&
        country.climateAt({ ...corner, z: height }) === 'temperate'
      )
        yield square;
      else others.push(square);
    }
  }
  yield* others;
}

function* townsAround(network: Network, square: Square): Job<Start['towns']> {
  const site = yield* network.siteOf(square);
  const away = ({ town }: Start['towns'][number]): number => metersBetween(town.position, site);
  const towns: Start['towns'] = [];
  for (let ring = 0; ring <= PLACES_RINGS_MAX; ring++) {
    // No site in this ring is nearer than this.
    const nearest = (ring - 0.4) * SQUARE_METERS;
    if (towns.filter((found) => away(found) < nearest).length >= PLACES_MAX) break;
    for (const other of ringAround(square, ring)) {
      const town = yield* network.townOf(other);
      if (town) towns.push({ square: other, town });
    }
  }
  return towns.toSorted((a, b) => away(a) - away(b)).slice(0, PLACES_MAX);
}

/** A city whose nearest towns can all be driven to, or else the largest town that was seen. Nothing, with no town at all. */
export function* findStart(network: Network): Job<Start | undefined> {
  let best: { square: Square; rank: number } | undefined;
  let tried = 0;
  for (const region of regionsOf(network)) {
    if (tried++ >= SEARCH.regions * (best ? 1 : 5)) break;
    for (let ring = 0; ring <= SEARCH.rings; ring++) {
      for (const square of ringAround(region, ring)) {
        const town = yield* network.townOf(square);
        if (!town) continue;
        const rank = SIZES.indexOf(town.size);
        if (rank > (best?.rank ?? -1)) best = { square, rank };
        if (town.size !== 'city') continue;
        const towns = yield* townsAround(network, square);
        let isJoined = true;
        for (const other of towns) isJoined &&= yield* shareLandmass(network, [square, other.square]);
        if (isJoined) return { square, towns };
      }
    }
  }
  return best && { square: best.square, towns: yield* townsAround(network, best.square) };
}
