// Where a highway runs on the map. It keeps within the four-sided field between its two sites and the ends of their
// common border, and always gains on its goal, so it crosses neither itself nor another highway.
import { evenLine, lerp, type Point, pointBetween, type Spot } from '@portalspace/space';
import { noise } from '../land/noise.ts';
import type { Country } from './country.ts';
import type { Job } from './jobs.ts';
import { armOfLink, cornerOfSquare, endsOfLink, type Link, SQUARE_METERS } from './squares.ts';

/** Where a highway leaves a site. It runs straight and level for `leadMeters` from `position`. */
export interface Gate {
  junction: string;
  site: Point;
  position: Point;
  direction: Spot;
  leadMeters: number;
}

/** Between a road's points. */
export const POINT_METERS = 6;
/** A course is chosen among places that lie on lines across the field, so far apart and so far along each. */
const STATION_METERS = 96;
const PLACE_METERS = 32;
const PLACES = 49;
const MIDDLE_PLACE = (PLACES - 1) / 2;
/** From one line to the next it moves by at most so many places to either side. */
const MOVE_MAX = 7;
const MOVES = 2 * MOVE_MAX + 1;
/** It stays this far inside its field. */
const VERGE_METERS = 30;
/** After its lead, it takes this far to begin turning. */
const EASING_METERS = 80;
/** A road this near a river would be its bank. */
const RIVERSIDE_METERS = 35;
const EASY_GRADE = 0.08;
/** Ground that could be reached from both ends only at more than this grade would need digging. */
const REACHABLE_GRADE = 0.18;

interface Place extends Point {
  /** For each metre of road there. */
  toll: number;
}

const ahead = ({ position, direction }: Gate, meters: number): Point => ({
  x: position.x + meters * direction.x,
  y: position.y + meters * direction.y,
  z: position.z,
});

/** The places of each line, with gaps for those outside the field. */
export type Field = (Place | undefined)[][];

export function* surveyField(country: Country, link: Link, gates: [Gate, Gate]): Job<Field> {
  const [along, across] = armOfLink(link) === 0 ? (['x', 'y'] as const) : (['y', 'x'] as const);
  const [start, end] = gates.map((gate) => ahead(gate, gate.leadMeters + EASING_METERS));
  const border = cornerOfSquare(endsOfLink(link)[1]);
  const stations = Math.round((end[along] - start[along]) / STATION_METERS);
  const field: Field = [];
  for (let station = 0; station <= stations; station++) {
    const middle = pointBetween(start, end, station / stations);
    const { site } = gates[middle[along] < border[along] ? 0 : 1];
    const opening = (middle[along] - site[along]) / (border[along] - site[along]);
    const least = lerp(site[across], border[across], opening) + VERGE_METERS;
    const most = lerp(site[across], border[across] + SQUARE_METERS, opening) - VERGE_METERS;
    const [sinceStart, untilEnd] = [middle[along] - start[along], end[along] - middle[along]];
    const reach = MOVE_MAX * Math.min(station, stations - station);
    field.push(
      Array.from({ length: PLACES }, (_, place): Place | undefined => {
        if (Math.abs(place - MIDDLE_PLACE) > reach) return undefined;
        if (reach === 0) return { ...middle, toll: 0 };
        const spot = { ...middle, [across]: middle[across] + (place - MIDDLE_PLACE) * PLACE_METERS };
        if (spot[across] < least || spot[across] > most) return undefined;
        const { z: ground, water, bank } = country.surveyAt(spot.x, spot.y);
        const z = Math.max(ground, water);
        const beyondReach = Math.max(
          0,
          Math.abs(z - start.z) - REACHABLE_GRADE * sinceStart,
          Math.abs(z - end.z) - REACHABLE_GRADE * untilEnd,
        );
        const whim = 0.5 + 0.5 * noise(spot.x / 700, spot.y / 700, country.seed);
        return {
          x: spot.x,
          y: spot.y,
          z,
          toll: whim + beyondReach / 10 + (water > ground ? 8 : bank < RIVERSIDE_METERS ? 3 : 0),
        };
      }),
    );
    yield PLACES;
  }
  return field;
}

function costOfStep(from: Place, to: Place, reward: number): number {
  const meters = Math.sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
  const grade = Math.abs(to.z - from.z) / meters;
  const excess = Math.max(0, grade - EASY_GRADE);
  return meters * (1 + to.toll + 50 * grade * grade + 500 * excess * excess - reward);
}

/** A hairpin costs no more than a sharp bend does. */
const TURN_COSTS = Array.from({ length: MOVES }, (_, change) => 14 * Math.min(change * change, 16 + 2 * change));

/** The cheapest way through, by dynamic programming over each place and the move that led to it. */
function* cheapestWay(field: Field, reward: number): Job<Point[]> {
  let costs = new Float64Array(PLACES * MOVES).fill(Infinity);
  costs[MIDDLE_PLACE * MOVES + MOVE_MAX] = 0;
  const earlierMoves = field.map(() => new Uint8Array(PLACES * MOVES));
  for (let station = 1; station < field.length; station++) {
    const next = new Float64Array(PLACES * MOVES).fill(Infinity);
    for (let place = 0; place < PLACES; place++) {
      const to = field[station][place];
      for (let move = 0; to && move < MOVES; move++) {
        const earlier = place - move + MOVE_MAX;
        const from = earlier >= 0 ? field[station - 1][earlier] : undefined;
        if (!from) continue;
        const step =
          costOfStep(from, to, reward) + (station === field.length - 1 ? TURN_COSTS[Math.abs(move - MOVE_MAX)] : 0);
        for (let before = 0; before < MOVES; before++) {
          const cost = costs[earlier * MOVES + before] + TURN_COSTS[Math.abs(move - before)] + step;
          if (cost >= next[place * MOVES + move]) continue;
          next[place * MOVES + move] = cost;
          earlierMoves[station][place * MOVES + move] = before;
        }
      }
    }
    costs = next;
    yield 40;
  }
  const way: Point[] = [];
  let place = MIDDLE_PLACE;
  let move = costs.indexOf(Math.min(...costs)) % MOVES;
  for (let station = field.length - 1; station >= 0; station--) {
    way.push(field[station][place]!);
    [place, move] = [place - move + MOVE_MAX, earlierMoves[station][place * MOVES + move]];
  }
  return way.toReversed();
}

/** Cuts every corner, again and again, which tends to a quadratic B-spline. The ends stay. */
function rounded(corners: Point[]): Point[] {
  let line = corners;
  for (let round = 0; round < 4; round++) {
    const cut = [line[0]];
    for (let at = 1; at < line.length; at++)
      cut.push(pointBetween(line[at - 1], line[at], 0.25), pointBetween(line[at - 1], line[at], 0.75));
    line = [...cut, line.at(-1)!];
  }
  return line;
}

/** Its heights mean nothing. A `reward` for each metre makes it wind. */
export function* chooseCourse(field: Field, [first, second]: [Gate, Gate], reward: number): Job<Point[]> {
  const way = yield* cheapestWay(field, reward);
  const lead = (gate: Gate): Point[] => [gate.position, ahead(gate, gate.leadMeters)];
  const course = evenLine(rounded([...lead(first), ...way, ...lead(second).toReversed()]), POINT_METERS);
  yield course.length / 2;
  return course;
}
