// The edges of a crossroads, and the pavements that follow them.
import {
  besideLine,
  cosDegrees,
  lengthOfLine,
  partOfLine,
  type Pavement,
  type Point,
  sinDegrees,
} from '@portalspace/space';
import {
  CROSSING_METERS,
  type Crossroads,
  type Laid,
  MOUTH_METERS,
  PAVEMENT_METERS,
  pointIn,
  ROAD_METERS,
  turned,
} from '../roads/laid.ts';
import { ARMS } from '../roads/squares.ts';

const HALF_ROAD = ROAD_METERS / 2;
const ARC_DEGREES = 15;

/** The arms that have a road, each with the next such arm to its left. */
export function cornersOf({ arms }: Crossroads): [number, number][] {
  const present = ARMS.filter((arm) => arms[arm] !== undefined);
  return present.map((arm, at) => [arm, present[(at + 1) % present.length]]);
}

/** From the left of one arm's mouth to the right of the next one's, `outward` metres behind the kerb. */
export function kerbOf(crossroads: Crossroads, [arm, next]: [number, number], outward: number): Point[] {
  const frame = turned(crossroads, arm);
  const side = HALF_ROAD + outward;
  const degrees = 90 * ((next - arm + 4) % 4 || 4);
  const arc = (centre: number, radius: number, from: number, to: number): Point[] =>
    Array.from({ length: Math.abs(to - from) / ARC_DEGREES + 1 }, (_, step) => {
      const angle = from + Math.sign(to - from) * step * ARC_DEGREES;
      return pointIn(frame, centre + radius * cosDegrees(angle), centre + radius * sinDegrees(angle));
    });
  if (degrees === 90) return arc(MOUTH_METERS, MOUTH_METERS - side, 270, 180);
  const end = pointIn(turned(crossroads, next), MOUTH_METERS, -side);
  return [pointIn(frame, MOUTH_METERS, side), ...arc(0, side, 90, degrees - 90), end];
}

/** People walk along the middle of a pavement, and cross in the middle of a zebra. */
const WALK_METERS = HALF_ROAD + PAVEMENT_METERS / 2;
const CROSS_METERS = MOUTH_METERS + CROSSING_METERS / 2;

/** The side is as seen from the junction. */
const endId = (junction: string, road: string, side: 'left' | 'right'): string => `${junction}:${road}:${side}`;

export function pavementsOfStreet({ road: { id, from, to, points } }: Laid): Pavement[] {
  const middle = partOfLine(points, CROSS_METERS, lengthOfLine(points) - CROSS_METERS);
  const straight = [middle[0], middle.at(-1)!];
  return [
    { from: endId(from, id, 'right'), to: endId(to, id, 'left'), points: besideLine(straight, WALK_METERS) },
    { from: endId(from, id, 'left'), to: endId(to, id, 'right'), points: besideLine(straight, -WALK_METERS) },
  ];
}

export function pavementsOfCrossroads(crossroads: Crossroads): Pavement[] {
  const { id, arms } = crossroads;
  const at = (arm: number, side: number): Point => pointIn(turned(crossroads, arm), CROSS_METERS, side * WALK_METERS);
  return cornersOf(crossroads).flatMap(([arm, next]): Pavement[] => {
    const from = endId(id, arms[arm]!, 'left');
    const round = [at(arm, 1), ...kerbOf(crossroads, [arm, next], PAVEMENT_METERS / 2), at(next, -1)];
    return [
      { from, to: endId(id, arms[next]!, 'right'), points: round },
      { from, to: endId(id, arms[arm]!, 'right'), points: [at(arm, 1), at(arm, -1)], crosses: arms[arm] },
    ];
  });
}
