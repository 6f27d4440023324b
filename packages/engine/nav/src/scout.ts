import type { Box } from '@portalspace/mover';
import { lerp, type Point } from '@portalspace/space';
import { Footwork, PACE_METERS, type Spot } from './footwork.ts';
import type { PathQuery, Surveyor } from './pathfinder.ts';

/** One search tries 600 m² of floor from its start and 100 m² from its goal, and surveys this many tiles. */
const SPOTS_MAX = 11_500;
const GOAL_SPOTS_MAX = 1900;
const TILES_MAX = 16;
/** What it has learnt is kept for later searches, up to about this much. */
const KEPT_SQUARES_MAX = 80_000;
const KEPT_TILES_MAX = 32;
/** A spot this near to the goal is at it. */
const NEAR_METERS = 0.3;
const NEAR_RISE_METERS = 0.5;
/** In paces: what it costs to hang on an edge, and to pass by a wall or a drop. */
const HANGING_COST = 6;
const CRAMPED_COST = 3;
/** Over 1, the search hurries to the goal, and its way may be a little longer than the shortest. */
const HURRY = 1.5;
const SHORT_CUT_SPOTS = 24;
/** A body that ends a pace this far from where it meant to has met a wall. */
const ASIDE_METERS = 0.02;

const levelMeters = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** A* over spots, one at a time. */
class Search {
  /** By whole paces of estimated length. */
  readonly #open: Spot[][] = [];
  readonly #reached = new Map<Spot, { from?: Spot; paces: number }>();
  readonly #goal: Point;
  #lowest = 0;

  constructor(start: Point, goal: Point) {
    this.#goal = goal;
    this.#offer({ ...start, isFirm: true }, 0);
  }

  next(): Spot | undefined {
    while (this.#lowest < this.#open.length && !this.#open[this.#lowest]?.length) this.#lowest++;
    return this.#open[this.#lowest]?.pop();
  }

  spread(from: Spot, neighbours: Spot[]): void {
    const paces = this.#reached.get(from)!.paces + 1 + (neighbours.length < 4 ? CRAMPED_COST : 0);
    for (const spot of neighbours)
      if (!this.#reached.has(spot)) this.#offer(spot, paces + (spot.isFirm ? 0 : HANGING_COST), from);
  }

  wayTo(end: Spot): Spot[] {
    const way: Spot[] = [];
    for (let spot: Spot | undefined = end; spot; spot = this.#reached.get(spot)!.from) way.push(spot);
    return way.toReversed();
  }

  #offer(spot: Spot, paces: number, from?: Spot): void {
    const meters = levelMeters(spot, this.#goal) + Math.abs(spot.z - this.#goal.z);
    const estimate = Math.round(paces + (HURRY * meters) / PACE_METERS);
    this.#reached.set(spot, { from, paces });
    (this.#open[estimate] ??= []).push(spot);
    this.#lowest = Math.min(this.#lowest, estimate);
  }
}

/** Whether a body that walks straight from one spot to another gets there, with firm footing all the way. */
function isPlainWalk(footwork: Footwork, from: Spot, to: Spot): boolean {
  const paces = Math.ceil(levelMeters(from, to) / PACE_METERS);
  let at = from;
  for (let pace = 1; pace <= paces; pace++) {
    const aim = { x: lerp(from.x, to.x, pace / paces), y: lerp(from.y, to.y, pace / paces), z: 0 };
    const next = footwork.stride(at, aim.x, aim.y);
    if (!next?.isFirm || levelMeters(next, aim) > ASIDE_METERS) return false;
    at = next;
  }
  return Math.abs(at.z - to.z) < PACE_METERS;
}

/** Where the way is tight every spot stays a corner, so that the walker keeps closely to it. */
function straighten(footwork: Footwork, way: Spot[]): Spot[] {
  const corners = [way[0]];
  for (let from = 0; from < way.length - 1;) {
    let to = Math.min(way.length - 1, from + SHORT_CUT_SPOTS);
    while (to > from + 1 && !isPlainWalk(footwork, way[from], way[to])) to--;
    corners.push(way[to]);
    from = to;
  }
  return corners;
}

/** Finds the ways that are too tight for a navmesh, pace by pace. That is slow, so it comes last and does not go far. */
export class Scout {
  readonly #byLayer = new Map<number, Footwork>();
  readonly #survey: Surveyor;

  constructor(survey: Surveyor) {
    this.#survey = survey;
  }

  async find({ layer, from, to, slack }: PathQuery): Promise<Point[] | undefined> {
    const footwork = this.#footworkOf(layer);
    const tilesMax = footwork.tileCount + TILES_MAX;
    const isAt = (spot: Point, end: Point): boolean =>
      levelMeters(spot, end) <= Math.max(NEAR_METERS, slack) && Math.abs(spot.z - end.z) <= NEAR_RISE_METERS;
    const onward = new Search(from, to);
    // A search from the goal soon shows that it is shut in, as on top of a box. A goal with slack is inside something.
    let searches = slack > 0 ? [onward] : [onward, new Search(to, from)];
    for (let tried = 0; tried < SPOTS_MAX; tried++) {
      for (const search of searches) {
        const spot = search.next();
        if (!spot) return undefined;
        if (search === onward && isAt(spot, to)) return straighten(footwork, onward.wayTo(spot));
        if (search !== onward && (isAt(spot, from) || tried === GOAL_SPOTS_MAX)) searches = [onward];
        if (!footwork.has(spot) && footwork.tileCount === tilesMax) return undefined;
        if (!footwork.has(spot)) await footwork.load(spot);
        search.spread(spot, footwork.neighboursOf(spot));
      }
    }
    return undefined;
  }

  forget(box: Box): void {
    for (const [layer, footwork] of this.#byLayer) if (footwork.overlaps(box)) this.#byLayer.delete(layer);
  }

  #footworkOf(layer: number): Footwork {
    const kept = this.#byLayer.get(layer);
    if (kept && kept.squareCount < KEPT_SQUARES_MAX && kept.tileCount < KEPT_TILES_MAX) return kept;
    const footwork = new Footwork(layer, this.#survey);
    this.#byLayer.set(layer, footwork);
    return footwork;
  }
}
