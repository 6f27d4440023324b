// Where each square's roads meet: on its gentlest low ground, near its middle.
import { createRandom, mixBits, type Point } from '@portalspace/space';
import type { Country } from './country.ts';
import { type Job, remembered } from './jobs.ts';
import { cornerOfSquare, ringAround, type Square, SQUARE_METERS } from './squares.ts';

export interface Site extends Point {
  /** The natural ground's height. */
  ground: number;
  isWet: boolean;
  /** Metres to the nearest lake or river. */
  bank: number;
}

/** Candidates lie in a grid of this many a side, over this share of the square. */
const CANDIDATES = 5;
const MIDDLE_SHARE = 0.4;
/** No site is more than this above a neighbour's, which is what a winding road can climb between the nearest two. */
const STEP_METERS_MAX = 300;
/** A site this far from a river has room for any town. */
const ROOMY_METERS = 450;
export const ABOVE_WATER_METERS = 3;
const SITES_KEPT = 8192;

/** Numbers that follow from the planet's seed, a square or a link, and what they are for. */
export const diceFor = ({ seed }: Country, key: number, purpose: number): (() => number) =>
  createRandom(mixBits(mixBits(mixBits(seed) + purpose) + key));

function* chooseSite(country: Country, square: Square): Job<Site> {
  const random = diceFor(country, square, 1);
  const corner = cornerOfSquare(square);
  const along = (index: number): number =>
    Math.round(SQUARE_METERS * (0.5 + MIDDLE_SHARE * ((index + 0.2 + 0.6 * random()) / CANDIDATES - 0.5)));
  const candidates = Array.from({ length: CANDIDATES * CANDIDATES }, (_, at): Site => {
    const [x, y] = [corner.x + along(Math.floor(at / CANDIDATES)), corner.y + along(at % CANDIDATES)];
    const { z: ground, water, bank } = country.surveyAt(x, y);
    const z = Math.max(ground, Math.max(water, country.seaLevel) + ABOVE_WATER_METERS);
    return { x, y, z: Math.round(4 * z) / 4, ground, isWet: water > ground, bank };
  });
  yield candidates.length;
  const costs = candidates.map(({ z, ground, isWet, bank }, at) => {
    const row = at % CANDIDATES;
    const beside = [at - CANDIDATES, at + CANDIDATES, row > 0 ? at - 1 : -1, row + 1 < CANDIDATES ? at + 1 : -1]
      .filter((other) => other in candidates)
      .map((other) => Math.abs(candidates[other].ground - ground) + (candidates[other].isWet ? 10 : 0));
    const roughness = beside.reduce((sum, meters) => sum + meters) / beside.length;
    const crowding = Math.max(0, ROOMY_METERS - bank) / 15;
    return 0.15 * z + crowding + roughness + (z - ground) + (isWet ? 1000 : 0) + 3 * random();
  });
  return candidates[costs.indexOf(Math.min(...costs))];
}

export function createSites(country: Country): (square: Square) => Job<Site> {
  const chosen = remembered(SITES_KEPT, (square) => chooseSite(country, square));
  // Every site is above the sea, so one that is further off than this loop looks could not lower it.
  return remembered(SITES_KEPT, function* (square) {
    const site = yield* chosen(square);
    let { z } = site;
    for (let ring = 1; country.seaLevel + ring * STEP_METERS_MAX < z; ring++)
      for (const other of ringAround(square, ring)) z = Math.min(z, (yield* chosen(other)).z + ring * STEP_METERS_MAX);
    return { ...site, z };
  });
}
