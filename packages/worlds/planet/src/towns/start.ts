// The town in which players start.
import { metersBetween, type Spot, type Town } from '@portalspace/space';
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

export interface Found {
  square: Square;
  town: Town;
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

/** Nearest first. */
export function* townsAround(network: Network, spot: Spot): Job<Found[]> {
  const away = ({ town }: Found): number => metersBetween(town.position, spot);
  const towns: Found[] = [];
  for (let ring = 0; ring <= PLACES_RINGS_MAX; ring++) {
    // No site in this ring is nearer than this.
    const nearest = (ring - 0.7) * SQUARE_METERS;
    if (towns.filter((found) => away(found) < nearest).length >= PLACES_MAX) break;
    for (const other of ringAround(squareAt(spot), ring)) {
      const town = yield* network.townOf(other);
      if (town) towns.push({ square: other, town });
    }
  }
  return towns.toSorted((a, b) => away(a) - away(b)).slice(0, PLACES_MAX);
}

/** The towns around a city from which they can all be driven to, or else around the largest town that was seen. */
export function* findStart(network: Network): Job<Found[]> {
  let best: { town: Town; rank: number } | undefined;
  let tried = 0;
  for (const region of regionsOf(network)) {
    if (tried++ >= SEARCH.regions * (best ? 1 : 5)) break;
    for (let ring = 0; ring <= SEARCH.rings; ring++) {
      for (const square of ringAround(region, ring)) {
        const town = yield* network.townOf(square);
        if (!town) continue;
        const rank = SIZES.indexOf(town.size);
        if (rank > (best?.rank ?? -1)) best = { town, rank };
        if (town.size !== 'city') continue;
        const towns = yield* townsAround(network, town.position);
        let isJoined = true;
        for (const other of towns) isJoined &&= yield* shareLandmass(network, [square, other.square]);
        if (isJoined) return towns;
      }
    }
  }
  return best ? yield* townsAround(network, best.town.position) : [];
}
