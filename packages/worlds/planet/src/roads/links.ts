// Which neighbouring squares a highway joins.
//
// Two squares touch where land crosses their border, so the squares of one landmass are all connected. Every such
// border gets a highway, except for two kinds whose loss disconnects no town:
// - One that is the costliest of some loop. No such link is in the cheapest spanning tree, which therefore survives.
// - One that is the last link of a square with no town.
// Each is decided from the squares nearby alone, and so comes out the same whichever is asked about first.
import { lerp, metersBetween } from '@portalspace/space';
import type { Country } from './country.ts';
import { type Job, remembered } from './jobs.ts';
import { diceFor, type Site } from './sites.ts';
import {
  armOfLink,
  ARMS,
  cornerOfSquare,
  endsOfLink,
  type Link,
  linkOf,
  neighbourOf,
  type Square,
  SQUARE_METERS,
  squaresBetween,
} from './squares.ts';

export interface Links {
  touches(link: Link): Job<boolean>;
  hasHighway(link: Link): Job<boolean>;
}

const LINKS_KEPT = 16_384;
/** A border is searched for land in strides of this many times the water's depth, and of at least so many metres. */
const STRIDE = { depths: 3, metersMin: 8 };
const COST_SAMPLES = 12;
/** Most links that cost less than this are kept even if there is a way round. */
const EASY = { cost: 1.5, share: 0.7 };
/** A way round is looked for within so many squares, and further for a link that costs more than `hardCost`. */
const DETOUR = { squares: 2, hardCost: 4, hardSquares: 5 };
/** So many links are taken off the end of a road that leads to no town. */
const PRUNINGS = 2;

function* crossesLand(country: Country, link: Link): Job<boolean> {
  const { x, y } = cornerOfSquare(endsOfLink(link)[1]);
  for (let meters = 0; meters < SQUARE_METERS;) {
    const z = armOfLink(link) === 0 ? country.heightAt(x, y + meters) : country.heightAt(x + meters, y);
    yield 1;
    if (z > country.seaLevel) return true;
    meters += Math.max(STRIDE.metersMin, STRIDE.depths * (country.seaLevel - z));
  }
  return false;
}

/** From 1 for level, dry ground. */
function costBetween(country: Country, a: Site, b: Site): number {
  const step = metersBetween(a, b) / COST_SAMPLES;
  let [cost, last] = [1 + (Math.abs(a.z - a.ground) + Math.abs(b.z - b.ground)) / 20, a.z];
  for (let at = 1; at <= COST_SAMPLES; at++) {
    const { z, water } = country.surveyAt(lerp(a.x, b.x, at / COST_SAMPLES), lerp(a.y, b.y, at / COST_SAMPLES));
    const grade = (Math.max(z, water) - last) / step;
    cost += 6 * grade * grade + (water > z ? 0.4 : 0);
    last = Math.max(z, water);
  }
  return cost;
}

export function createLinks(
  country: Country,
  siteOf: (square: Square) => Job<Site>,
  hasTown: (square: Square) => Job<boolean>,
): Links {
  const touches = remembered(4 * LINKS_KEPT, (link) => crossesLand(country, link));

  const costOf = remembered(LINKS_KEPT, function* (link) {
    if (!(yield* touches(link))) return Infinity;
    const [first, second] = endsOfLink(link);
    const cost = costBetween(country, yield* siteOf(first), yield* siteOf(second));
    yield COST_SAMPLES;
    return cost + 0.1 * diceFor(country, link, 2)();
  });

  function* hasCheaperDetour(link: Link, cost: number): Job<boolean> {
    const [first, second] = endsOfLink(link);
    const reach = cost > DETOUR.hardCost ? DETOUR.hardSquares : DETOUR.squares;
    const reached = new Set([first]);
    for (const square of reached) {
      for (const arm of ARMS) {
        const next = neighbourOf(square, arm);
        const away = Math.max(squaresBetween(next, first), squaresBetween(next, second));
        if (reached.has(next) || away > reach || (yield* costOf(linkOf(square, arm))) >= cost) continue;
        if (next === second) return true;
        reached.add(next);
      }
    }
    return false;
  }

  const isWorthBuilding = remembered(LINKS_KEPT, function* (link) {
    const cost = yield* costOf(link);
    if (cost < EASY.cost && diceFor(country, link, 3)() < EASY.share) return true;
    return cost < Infinity && !(yield* hasCheaperDetour(link, cost));
  });

  function withoutDeadEnds(isKept: Links['hasHighway']): Links['hasHighway'] {
    function* leadsOn(square: Square, link: Link): Job<boolean> {
      for (const arm of ARMS) if (linkOf(square, arm) !== link && (yield* isKept(linkOf(square, arm)))) return true;
      return yield* hasTown(square);
    }
    return remembered(LINKS_KEPT, function* (link) {
      const [first, second] = endsOfLink(link);
      return (yield* isKept(link)) && (yield* leadsOn(first, link)) && (yield* leadsOn(second, link));
    });
  }

  let hasHighway = isWorthBuilding;
  for (let round = 0; round < PRUNINGS; round++) hasHighway = withoutDeadEnds(hasHighway);
  return { touches, hasHighway };
}
