// Whether a site has a town, and how large. A town stands on a round, level terrace, clear of all water.
import { cosDegrees, sinDegrees, type Town } from '@portalspace/space';
import type { Country } from '../roads/country.ts';
import type { Job } from '../roads/jobs.ts';
import { diceFor, type Site } from '../roads/sites.ts';
import { ARMS, neighbourOf, type Square } from '../roads/squares.ts';
import { nameOfTown } from './names.ts';

/** Smallest first. `share` of towns would be at least this large, given the room. */
const SIZES: (Pick<Town, 'size' | 'radius'> & { share: number })[] = [
  { size: 'hamlet', radius: 140, share: 1 },
  { size: 'village', radius: 200, share: 0.7 },
  { size: 'town', radius: 290, share: 0.45 },
  { size: 'city', radius: 400, share: 0.22 },
];
/** Of the sites that have room for one. */
const TOWN_SHARE = 0.75;
/** Between a terrace and a river or lake. */
const BANK_METERS = 30;
/** The ground is tried on rings this far apart, at points this far apart. */
const RING_METERS = 50;
const POINT_METERS = 70;
/** The terrace may cut or fill so many metres, and this share of the distance from its middle. */
const EARTHWORK = { meters: 5, share: 0.06 };
/** The steepest that the straight line to a neighbouring site's terrace may be. */
const APPROACH_GRADE = 0.16;

/** How far around the site the ground is dry and gentle, up to `metersMax`. */
function* roomAround(country: Country, site: Site, metersMax: number): Job<number> {
  for (let meters = RING_METERS; meters < metersMax + RING_METERS; meters += RING_METERS) {
    const count = Math.ceil((2 * Math.PI * meters) / POINT_METERS);
    for (let at = 0; at < count; at++) {
      const degrees = meters + (360 * at) / count;
      const { z, water } = country.surveyAt(
        site.x + meters * cosDegrees(degrees),
        site.y + meters * sinDegrees(degrees),
      );
      yield 1;
      const isSteep = Math.abs(z - site.z) > EARTHWORK.meters + EARTHWORK.share * meters;
      if (isSteep || water > Math.min(z, site.z - 1)) return meters - RING_METERS;
    }
  }
  return metersMax;
}

export function* chooseTown(
  country: Country,
  square: Square,
  siteOf: (square: Square) => Job<Site>,
): Job<Town | undefined> {
  const random = diceFor(country, square, 4);
  if (random() >= TOWN_SHARE) return undefined;
  const site = yield* siteOf(square);
  if (site.isWet || Math.abs(site.z - site.ground) > EARTHWORK.meters) return undefined;
  const luck = random();
  let room = Math.min(site.bank - BANK_METERS, SIZES.findLast(({ share }) => luck < share)!.radius);
  for (const arm of ARMS) {
    const other = yield* siteOf(neighbourOf(square, arm));
    const apart = Math.abs(arm % 2 === 0 ? other.x - site.x : other.y - site.y);
    room = Math.min(room, (apart - Math.abs(other.z - site.z) / APPROACH_GRADE) / 2);
  }
  room = yield* roomAround(country, site, room);
  const fitting = SIZES.findLast(({ radius }) => radius <= room);
  if (!fitting) return undefined;
  const position = { x: site.x, y: site.y, z: site.z };
  return { name: nameOfTown(country.seed, square), size: fitting.size, position, radius: fitting.radius };
}
