// A town's traffic as plain data. It knows nothing of entities, so a test runs an hour of it in seconds.
import { distance, type Random, type Streets } from 'portalspace';
import { type Line, lineOf, pointOn } from './line.ts';

export const CAR_METERS = 4.4;
/** The length of road that a car takes up in a queue. */
export const SLOT_METERS = CAR_METERS + 2;
/** Cars could touch on two turns that come this close. */
const CLEARANCE_METERS = 3.2;

export interface Lane {
  line: Line;
  speedLimit: number;
  givesWay: boolean;
  turns: Turn[];
  /** Those whose tails are on it or on one of its turns, the foremost first. */
  cars: Car[];
  /** How many cars have claimed a turn that leads to it. */
  expected: number;
}

/** A way through a junction. A car claims it before it passes the stop line. */
export interface Turn {
  line: Line;
  side: string;
  from: Lane;
  to: Lane;
  claims: number;
  /** The other turns that cross it or join it. */
  rivals: Turn[];
  crossings: Crossing[];
}

export interface Crossing {
  turns: Turn[];
  /** How many are on it, or are waiting at its kerb. */
  people: number;
}

/** One direction of a pavement or a crossing. */
export interface Path {
  line: Line;
  crossing: Crossing | undefined;
  onward: Path[];
}

export interface Car {
  /** The turn that it means to take, which also says what lane it is in. */
  turn: Turn;
  /** From the start of the lane to its tail. */
  meters: number;
  speed: number;
  hasClaim: boolean;
  /** For how long it has stood at the stop line. */
  waitedSeconds: number;
}

export interface Walker {
  path: Path;
  meters: number;
  speed: number;
  isWaiting: boolean;
}

export interface Town {
  cars: Car[];
  walkers: Walker[];
}

function meet(a: Line, b: Line): boolean {
  for (let meters = 0; meters < a.length + 1; meters += 2) {
    const point = pointOn(a, meters);
    if (b.points.some((other) => distance(point, other) < CLEARANCE_METERS)) return true;
  }
  return false;
}

/** Leaves out the roads that lead out of town. */
function layLanes({ roads, lanes }: Streets): Lane[] {
  const inTown = new Set(roads.filter(({ kind }) => kind === 'street' || kind === 'avenue').map(({ id }) => id));
  const laid = new Map<string, Lane>();
  for (const { id, road, points, speedLimit, givesWay } of lanes)
    if (inTown.has(road))
      laid.set(id, { line: lineOf(points), speedLimit, givesWay, turns: [], cars: [], expected: 0 });
  const junctions = new Map<string, Turn[]>();
  for (const lane of lanes) {
    for (const { to: next, side, points } of lane.turns) {
      const [from, to] = [laid.get(lane.id), laid.get(next)];
      if (!from || !to) continue;
      const turn: Turn = { line: lineOf(points), side, from, to, claims: 0, rivals: [], crossings: [] };
      const others = junctions.get(lane.to) ?? [];
      turn.rivals = others.filter((other) => other.from !== from && meet(turn.line, other.line));
      for (const rival of turn.rivals) rival.rivals.push(turn);
      junctions.set(lane.to, [...others, turn]);
      from.turns.push(turn);
    }
  }
  // Builders may have removed roads, and left lanes that lead nowhere.
  let open = [...laid.values()];
  while (open.some(({ turns }) => turns.length === 0)) {
    open = open.filter(({ turns }) => turns.length > 0);
    for (const lane of open) lane.turns = lane.turns.filter(({ to }) => to.turns.length > 0);
  }
  return open;
}

function layPaths({ pavements }: Streets, lanes: Lane[]): Path[] {
  const turns = lanes.flatMap((lane) => lane.turns);
  const leaving = new Map<string, Path[]>(pavements.flatMap(({ from, to }) => [from, to].map((end) => [end, []])));
  for (const { from, to, points, crosses } of pavements) {
    const line = lineOf(points);
    const middle = pointOn(line, line.length / 2);
    const isOver = ({ line: { points: way } }: Turn): boolean =>
      distance(way[0], middle) < 5 || distance(way.at(-1)!, middle) < 5;
    const crossing = crosses === undefined ? undefined : { turns: turns.filter(isOver), people: 0 };
    for (const turn of crossing?.turns ?? []) turn.crossings.push(crossing!);
    leaving.get(from)!.push({ line, crossing, onward: leaving.get(to)! });
    leaving.get(to)!.push({ line: lineOf(points.toReversed()), crossing, onward: leaving.get(from)! });
  }
  return [...leaving.values()].flat();
}

/** `crowds` says how many cars and people there are to a kilometre of street. */
export function createTown(streets: Streets, crowds: { cars: number; people: number }, random: Random): Town {
  const lanes = layLanes(streets);
  const kilometers = lanes.reduce((sum, { line, turns }) => sum + line.length + turns[0].line.length, 0) / 2000;
  const cars: Car[] = [];
  for (let i = 0; i < crowds.cars * kilometers; i++) {
    const lane = random.pick(lanes);
    const meters = lane.line.length - SLOT_METERS * (lane.cars.length + 1);
    if (meters < 0) continue;
    const car = { turn: random.pick(lane.turns), meters, speed: 0, hasClaim: false, waitedSeconds: 0 };
    lane.cars.push(car);
    cars.push(car);
  }
  const pavements = layPaths(streets, lanes).filter(({ crossing }) => !crossing);
  const walkers = Array.from({ length: crowds.people * kilometers }, (): Walker => {
    const path = random.pick(pavements);
    return { path, meters: random.next() * path.line.length, speed: 1.3 + 0.4 * random.next(), isWaiting: false };
  });
  return { cars, walkers };
}
