// The generated roads and towns. Each part is made when it is first asked about, from the seed alone.
import {
  type Bounds,
  boundsAround,
  cosDegrees,
  metersBetween,
  sinDegrees,
  type Spot,
  type Town,
} from '@portalspace/space';
import { type Grid, junctionId, planGrid } from '../towns/grid.ts';
import { chooseTown } from '../towns/terraces.ts';
import type { Country } from './country.ts';
import { chooseCourse, type Gate, surveyField } from './course.ts';
import { type Job, remembered } from './jobs.ts';
import { type Crossroads, type End, type Frame, type Laid, lay, ROAD_METERS, turned } from './laid.ts';
import { createLinks, type Links } from './links.ts';
import { climbsAlong, fitProfile, type Profile } from './profile.ts';
import { createSites, diceFor, type Site } from './sites.ts';
import {
  type Arm,
  armOfLink,
  ARMS,
  boundsOfSpots,
  columnOfSquare,
  cornerOfSquare,
  endsOfLink,
  type Link,
  linkOf,
  opposite,
  overlap,
  rowOfSquare,
  type Square,
  SQUARE_METERS,
  squaresWithin,
  STEPS,
} from './squares.ts';

/** What stands at a square's site. */
export interface Hub {
  square: Square;
  town?: Town;
  grid?: Grid;
  crossroads: Crossroads[];
  /** By arm, for those that have a highway. */
  gates: ((Gate & { end: End }) | undefined)[];
}

/** A hub or a highway takes some 50 kB. */
const KEPT = { towns: 8192, hubs: 128, highways: 192 };
/** A site's axes are turned by at most this, so that each highway starts within its own field. */
const TILT_DEGREES_MAX = 12;
/** A highway is level for this far from a country junction, or from a town's terrace. */
const LEAD_METERS = 20;
/** Each is tried in turn, until the course is long enough for the climb and has no deep cutting or high bridge. */
const WINDING_REWARDS = [0, 4, 15, 60, 10_000];
const FAIR_DEPTH_METERS = 25;
/** A longer course is taken only if it brings the greatest depth under this share of what it was. */
const WORTH_WINDING = 0.8;

export const highwayId = (link: Link): string => `${endsOfLink(link)[0]}/${'EN'[armOfLink(link)]}`;

function nameOfHighway(link: Link): string {
  const [square] = endsOfLink(link);
  const [letter, line] = armOfLink(link) === 0 ? ['E', rowOfSquare(square)] : ['N', columnOfSquare(square)];
  return `Route ${letter}${1 + (line % 99)}`;
}

/** Where two highways at right angles are one bend, they leave in opposite directions. */
function directionOf(frame: Frame, arm: Arm, arms: Arm[]): Spot {
  const other = arms.length === 2 ? arms.find((each) => each % 2 !== arm % 2) : undefined;
  if (other === undefined) return turned(frame, arm).across;
  return { x: (STEPS[arm].x - STEPS[other].x) * Math.SQRT1_2, y: (STEPS[arm].y - STEPS[other].y) * Math.SQRT1_2 };
}

export class Network {
  readonly country: Country;
  readonly links: Links;
  readonly siteOf: (square: Square) => Job<Site>;
  readonly townOf = remembered(KEPT.towns, (square) => chooseTown(this.country, square, this.siteOf));
  readonly hubOf = remembered(KEPT.hubs, (square) => this.#planHub(square));
  /** For a link that has one. */
  readonly highwayOf = remembered(KEPT.highways, (link) => this.#planHighway(link));

  constructor(country: Country) {
    const { townOf } = this;
    this.country = country;
    this.siteOf = createSites(country);
    this.links = createLinks(country, this.siteOf, function* (square) {
      return (yield* townOf(square)) !== undefined;
    });
  }

  /** A site's own axes, along which its streets run. */
  *frameOf(square: Square): Job<Frame> {
    const { x, y, z } = yield* this.siteOf(square);
    const tilt = TILT_DEGREES_MAX * (2 * diceFor(this.country, square, 5)() - 1);
    return { origin: { x, y, z }, across: { x: cosDegrees(tilt), y: sinDegrees(tilt) } };
  }

  /** Those that reach into the bounds. */
  *hubsIn(bounds: Bounds): Job<Hub[]> {
    const hubs: Hub[] = [];
    for (const square of squaresWithin(bounds)) {
      const site = yield* this.siteOf(square);
      const radius = (yield* this.townOf(square))?.radius ?? LEAD_METERS;
      if (overlap(bounds, boundsAround(site, radius))) hubs.push(yield* this.hubOf(square));
    }
    return hubs;
  }

  /** The highways and streets whose bounds overlap these, in an order that does not depend on them. */
  *roadsIn(bounds: Bounds): Job<Laid[]> {
    const links = new Set([...squaresWithin(bounds)].flatMap((square) => ARMS.map((arm) => linkOf(square, arm))));
    const roads: Laid[] = [];
    for (const link of [...links].toSorted((a, b) => a - b)) {
      if (overlap(bounds, yield* this.#fieldOf(link)) && (yield* this.links.hasHighway(link)))
        roads.push(yield* this.highwayOf(link));
    }
    for (const { grid } of yield* this.hubsIn(bounds)) roads.push(...(grid?.streets.values() ?? []));
    return roads.filter((laid) => overlap(bounds, laid.bounds));
  }

  *#fieldOf(link: Link): Job<Bounds> {
    const [first, second] = endsOfLink(link);
    const corner = cornerOfSquare(second);
    const { x, y } = STEPS[1 - armOfLink(link)];
    const far = { x: corner.x + x * SQUARE_METERS, y: corner.y + y * SQUARE_METERS };
    return boundsOfSpots([yield* this.siteOf(first), yield* this.siteOf(second), corner, far]);
  }

  *#planHub(square: Square): Job<Hub> {
    const frame = yield* this.frameOf(square);
    const site = frame.origin;
    const town = yield* this.townOf(square);
    const arms: Arm[] = [];
    for (const arm of ARMS) if (yield* this.links.hasHighway(linkOf(square, arm))) arms.push(arm);

    const grid = town && planGrid(square, town, frame, diceFor(this.country, square, 7));
    const middle: Crossroads = { ...frame, id: junctionId(square), arms: [], hasPavements: false };
    const isThrough = !town && arms.length === 2;
    const gates: Hub['gates'] = [];
    for (const arm of arms) {
      const from = grid?.gates[arm] ?? middle;
      from.arms[arm] = highwayId(linkOf(square, arm));
      gates[arm] = {
        junction: from.id,
        site,
        position: from.origin,
        direction: directionOf(frame, arm, isThrough ? arms : []),
        leadMeters: LEAD_METERS + (town ? town.radius - metersBetween(site, from.origin) : 0),
        end: town ? 'zebra' : isThrough ? 'road' : 'crossroads',
      };
    }
    yield 3 * (grid?.streets.size ?? 1);
    const lone = isThrough || arms.length === 0 ? [] : [middle];
    return { square, town, grid, crossroads: grid ? [...grid.crossroads.values()] : lone, gates };
  }

  *#planHighway(link: Link): Job<Laid> {
    const [first, second] = endsOfLink(link);
    const from = (yield* this.hubOf(first)).gates[armOfLink(link)]!;
    const to = (yield* this.hubOf(second)).gates[opposite(armOfLink(link))]!;
    const field = yield* surveyField(this.country, link, [from, to]);
    const rise = Math.abs(to.site.z - from.site.z);
    let best: { profile: Profile; depth: number } | undefined;
    for (const reward of WINDING_REWARDS) {
      const course = yield* chooseCourse(field, [from, to], reward);
      const climbs = climbsAlong(course, [from.leadMeters, to.leadMeters]);
      if (climbs.at(-1)! < rise && (best || reward !== WINDING_REWARDS.at(-1))) continue;
      const pins = new Map([from, to].map(({ site }, end) => [end * (course.length - 1), site.z]));
      const profile = yield* fitProfile(this.country, course, climbs, pins);
      const depth = Math.max(...profile.depths);
      if (!best || depth < WORTH_WINDING * best.depth) best = { profile, depth };
      if (best.depth < FAIR_DEPTH_METERS) break;
    }
    const { points, ...earthworks } = best!.profile;
    const ends = { from: from.junction, to: to.junction };
    const road = {
      id: highwayId(link),
      name: nameOfHighway(link),
      kind: 'highway',
      ...ends,
      width: ROAD_METERS,
      points,
    } as const;
    return lay(road, [from.end, to.end], earthworks);
  }
}
