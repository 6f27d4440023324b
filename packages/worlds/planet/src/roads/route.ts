// Ways through the road graph.
import {
  boundsAround,
  evenLine,
  lengthOfLine,
  type Line,
  metersBetween,
  nearestOnLine,
  partOfLine,
  type Point,
  type Road,
  type Spot,
  turnBetweenLines,
} from '@portalspace/space';
import { squareOfJunction } from '../towns/grid.ts';
import type { Job } from './jobs.ts';
import { MOUTH_METERS } from './laid.ts';
import { highwayId, type Network } from './network.ts';
import type { Revision } from './revision.ts';
import { ARMS, linkOf, neighbourOf, opposite, type Square, squareAt, squaresBetween } from './squares.ts';

export const ROUTE_METERS_MAX = 150_000;
/** A road is looked for within each of these in turn. */
const SEARCH_METERS = [60, 600, 3000];
/** A search gives up after so many, which is about the land within 200 km. */
const SQUARES_MAX = 12_000;
const JUNCTIONS_MAX = 60_000;
/** A highway that is not yet planned is taken to be so much longer than the straight line. */
const WINDING = 1.15;
/** Beyond this far from the goal, the search prefers progress to the very shortest way. */
const HASTE = { fromMeters: 8000, weight: 0.6 };
/** A turn counts as so many metres, which keeps a way through a town from zigzagging. */
const TURN_METERS = 15;
const POINT_METERS_MAX = 7.5;

/** Gives back the item with the least priority first. */
class Frontier<Item> {
  readonly #sorted: { item: Item; priority: number }[] = [];

  add(item: Item, priority: number): void {
    let [low, high] = [0, this.#sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#sorted[middle].priority >= priority) low = middle + 1;
      else high = middle;
    }
    this.#sorted.splice(low, 0, { item, priority });
  }

  take(): Item | undefined {
    return this.#sorted.pop()?.item;
  }
}

/** Spreads from both squares in turn, so an island at either end is soon exhausted. `joined` has builders' links. */
export function* shareLandmass(network: Network, ends: Square[], joined?: Map<Square, Square[]>): Job<boolean> {
  const sides = ends.map((end) => ({ reached: new Set([end]), frontier: new Frontier<Square>() }));
  for (const [side, { frontier }] of sides.entries()) frontier.add(ends[side], 0);
  for (let turn = 0; turn < SQUARES_MAX; turn++) {
    const { reached, frontier } = sides[turn % 2];
    const square = frontier.take();
    if (square === undefined) return false;
    if (sides[1 - (turn % 2)].reached.has(square)) return true;
    const onward = [...(joined?.get(square) ?? [])];
    for (const arm of ARMS) {
      const next = neighbourOf(square, arm);
      if (!reached.has(next) && (yield* network.links.touches(linkOf(square, arm)))) onward.push(next);
    }
    for (const next of onward.filter((other) => !reached.has(other))) {
      reached.add(next);
      frontier.add(next, squaresBetween(next, ends[1 - (turn % 2)]));
    }
    yield 2;
  }
  return false;
}

/** A point of a road, by its distance from the road's start. */
interface Stop {
  road: Road;
  along: number;
  point: Point;
}

function* nearestStop(revision: Revision, spot: Spot): Job<Stop | undefined> {
  for (const reach of SEARCH_METERS) {
    let nearest: (Stop & { meters: number }) | undefined;
    for (const road of yield* revision.roadsIn(boundsAround(spot, reach))) {
      const found = nearestOnLine(road.points, spot);
      if (found.meters <= (nearest?.meters ?? reach)) nearest = { road, ...found };
      yield road.points.length / 4;
    }
    if (nearest) return nearest;
  }
  return undefined;
}

/** A way from one junction to the next. A highway is planned only if it turns out to be on the route. */
interface Hop {
  to: string;
  end: Spot;
  meters: number;
  name: string;
  line: Line | (() => Job<Line>);
}

function hopAlong(line: Line, to: string, name: string): Hop {
  return { to, end: line.at(-1)!, meters: lengthOfLine(line), name, line };
}

const hopFrom = (junction: string, { from, to, points, name }: Road): Hop =>
  junction === from ? hopAlong(points, to, name) : hopAlong(points.toReversed(), from, name);

function* hopsFrom(revision: Revision, junction: string): Job<Hop[]> {
  const { network } = revision;
  const hops = revision.partsAt(junction).map((road) => hopFrom(junction, road));
  const square = squareOfJunction(junction);
  if (square === undefined) return hops;
  const { grid, gates } = yield* network.hubOf(square);
  for (const id of grid?.crossroads.get(junction)?.arms ?? []) {
    const street = id === undefined ? undefined : grid?.streets.get(id);
    if (street && revision.isWhole(street.road.id)) hops.push(hopFrom(junction, street.road));
  }
  for (const arm of ARMS) {
    const [gate, link] = [gates[arm], linkOf(square, arm)];
    if (gate?.junction !== junction || !revision.isWhole(highwayId(link))) continue;
    const far = (yield* network.hubOf(neighbourOf(square, arm))).gates[opposite(arm)]!;
    hops.push({
      to: far.junction,
      end: far.position,
      meters: WINDING * metersBetween(gate.position, far.position),
      name: '',
      *line() {
        const { points } = (yield* network.highwayOf(link)).road;
        return arm < 2 ? points : points.toReversed();
      },
    });
  }
  return hops;
}

const GOAL = 'goal';

function between({ points }: Road, from: number, to: number): Line {
  return from <= to ? partOfLine(points, from, to) : partOfLine(points, to, from).toReversed();
}

/** Each end of a road, by its junction and its distance along. */
const endsOf = ({ from, to, points }: Road): [string, number][] => [
  [from, 0],
  [to, lengthOfLine(points)],
];

/** A*. */
function* search(revision: Revision, start: Stop, goal: Stop): Job<Hop[] | undefined> {
  interface Step {
    hop: Hop;
    meters: number;
    before?: Step;
  }
  const frontier = new Frontier<Step>();
  const settled = new Set<string>();
  function reach(hop: Hop, before?: Step): void {
    if (settled.has(hop.to)) return;
    const meters = hop.meters + (before ? before.meters + (before.hop.name === hop.name ? 0 : TURN_METERS) : 0);
    const left = metersBetween(hop.end, goal.point);
    frontier.add({ hop, meters, before }, meters + left + HASTE.weight * Math.max(0, left - HASTE.fromMeters));
  }
  const { road, along } = start;
  for (const [junction, end] of endsOf(road)) reach(hopAlong(between(road, along, end), junction, road.name));
  if (road.id === goal.road.id) reach(hopAlong(between(road, along, goal.along), GOAL, road.name));
  const approaches = endsOf(goal.road);

  for (let step = frontier.take(); step && settled.size < JUNCTIONS_MAX; step = frontier.take()) {
    const junction = step.hop.to;
    if (junction === GOAL) {
      const hops: Hop[] = [];
      for (let at: Step | undefined = step; at; at = at.before) hops.push(at.hop);
      return hops.toReversed();
    }
    if (settled.has(junction)) continue;
    settled.add(junction);
    for (const hop of yield* hopsFrom(revision, junction)) reach(hop, step);
    for (const [, end] of approaches.filter(([id]) => id === junction))
      reach(hopAlong(between(goal.road, end, goal.along), GOAL, goal.road.name), step);
    yield 6;
  }
  return undefined;
}

/** One line, with a curve through each junction. */
function* joined(lines: Line[]): Job<Point[]> {
  const points: Point[] = [];
  let last: Line | undefined;
  function add(point: Point): void {
    const meters = points.length > 0 ? metersBetween(points.at(-1)!, point) : 1;
    if (meters > POINT_METERS_MAX) points.push(...evenLine([points.at(-1)!, point], POINT_METERS_MAX).slice(1));
    else if (meters >= 1) points.push(point);
  }
  for (const [at, line] of lines.entries()) {
    const length = lengthOfLine(line);
    const short = Math.min(MOUTH_METERS, 0.45 * length);
    const part = partOfLine(line, at > 0 ? short : 0, at < lines.length - 1 ? length - short : length);
    for (const point of [...(last ? turnBetweenLines(last, part) : []), ...part]) add(point);
    last = part;
    yield part.length / 4;
  }
  return points;
}

export function* findRoute(revision: Revision, from: Spot, to: Spot): Job<Point[] | undefined> {
  if (!(yield* shareLandmass(revision.network, [squareAt(from), squareAt(to)], revision.joinedSquares)))
    return undefined;
  const start = yield* nearestStop(revision, from);
  const goal = start && (yield* nearestStop(revision, to));
  const hops = start && goal && (yield* search(revision, start, goal));
  if (!hops) return undefined;
  const lines: Line[] = [];
  for (const { line, meters } of hops) if (meters >= 1) lines.push(typeof line === 'function' ? yield* line() : line);
  const points = yield* joined(lines);
  return points.length > 1 ? points : [start.point, goal.point];
}
