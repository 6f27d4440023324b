import { distance, type Point, type Random } from 'portalspace';
import { pointOn, type Spot, spotBetween } from './line.ts';
import { type Car, CAR_METERS, SLOT_METERS, type Turn } from './town.ts';

/** In metres a second, each second. */
const [ACCELERATION, BRAKING] = [3, 5];
const TURNING_SPEED = 6;
/** A car looks this far ahead, for obstacles and for priority traffic. */
const SIGHT_METERS = 30;
/** It stops for an obstacle that is this near to the middle of its lane. */
const OBSTACLE_METERS = 1.9;
/** After so long at the stop line, it goes before those who have waited less. */
const PATIENCE_SECONDS = 10;

/** The point on its way that is so many metres ahead of its tail. */
function pointAhead({ turn: { from, line, to }, meters: tail }: Car, meters: number): Point {
  const beyond = tail + meters - from.line.length;
  if (beyond < 0) return pointOn(from.line, tail + meters);
  return beyond < line.length ? pointOn(line, beyond) : pointOn(to.line, beyond - line.length);
}

export const spotOfCar = (car: Car): Spot => spotBetween(pointAhead(car, 1), pointAhead(car, CAR_METERS - 1));

const metersToStopLine = ({ turn, meters }: Car): number => turn.from.line.length - meters - CAR_METERS;

/** How far it can go before it is in a queue, or at an obstacle. */
function roomAhead(car: Car, obstacles: readonly Point[]): number {
  const { from, line, to } = car.turn;
  const [leader, last] = [from.cars[from.cars.indexOf(car) - 1], to.cars.at(-1)];
  const tail = Math.min(leader?.meters ?? Infinity, last ? from.line.length + line.length + last.meters : Infinity);
  let room = tail - car.meters - SLOT_METERS;
  const nose = pointAhead(car, CAR_METERS);
  for (const obstacle of obstacles) {
    if (distance(obstacle, nose) > SIGHT_METERS) continue;
    for (let meters = 0; meters < SIGHT_METERS && meters - 1 < room; meters++)
      if (distance(obstacle, pointAhead(car, CAR_METERS + meters)) < OBSTACLE_METERS) room = meters - 1;
  }
  return Math.max(0, room);
}

/** A car enters a junction only if it can leave it too, which is what prevents gridlock. */
const hasExit = ({ to }: Turn): boolean => (to.cars.length + to.expected + 1) * SLOT_METERS <= to.line.length;

const isOpen = (turn: Turn): boolean => hasExit(turn) && turn.crossings.every(({ people }) => people === 0);

/** The greater road goes first, and a left turn gives way to oncoming traffic. */
const priorityOf = ({ turn, waitedSeconds }: Car): number =>
  waitedSeconds > PATIENCE_SECONDS ? waitedSeconds : (turn.from.givesWay ? 0 : 2) + (turn.side === 'left' ? 0 : 1);

function mustGiveWay(car: Car, rival: Turn): boolean {
  if (rival.claims > 0) return true;
  const other = rival.from.cars.find(({ hasClaim }) => !hasClaim);
  if (other?.turn !== rival || metersToStopLine(other) > SIGHT_METERS + other.speed) return false;
  return (other.speed > 0 || other.waitedSeconds > 0) && isOpen(rival) && priorityOf(other) > priorityOf(car);
}

function setClaim(car: Car, hasClaim: boolean): void {
  car.hasClaim = hasClaim;
  car.turn.claims += hasClaim ? 1 : -1;
  car.turn.to.expected += hasClaim ? 1 : -1;
}

/** The speed from which it can slow to `final` within so many metres. */
const speedWithin = (meters: number, final = 0): number => Math.sqrt(final * final + 2 * BRAKING * Math.max(0, meters));

/** Moves a car on. `obstacles` are what it stops for besides traffic, such as players. */
export function drive(car: Car, seconds: number, obstacles: readonly Point[], random: Random): void {
  const { from } = car.turn;
  const toLine = metersToStopLine(car);
  let room = roomAhead(car, obstacles);

  // One that is held up short of the junction leaves it to others.
  if (car.hasClaim && room < toLine) setClaim(car, false);
  const isAsking = !car.hasClaim && room > toLine && toLine < 3 + 2 * car.speed;
  if (isAsking && !hasExit(car.turn)) car.turn = random.pick(from.turns);
  else if (isAsking && isOpen(car.turn) && !car.turn.rivals.some((rival) => mustGiveWay(car, rival)))
    setClaim(car, true);
  car.waitedSeconds = isAsking && !car.hasClaim && car.speed < 1 ? car.waitedSeconds + seconds : 0;
  if (!car.hasClaim) room = Math.max(0, Math.min(room, toLine));

  const limit = car.turn.side === 'straight' ? Infinity : speedWithin(toLine, TURNING_SPEED);
  car.speed = Math.min(car.speed + ACCELERATION * seconds, from.speedLimit, limit, speedWithin(room), room / seconds);
  car.meters += car.speed * seconds;

  const { line, to } = car.turn;
  if (car.meters < from.line.length + line.length) return;
  setClaim(car, false);
  from.cars.splice(from.cars.indexOf(car), 1);
  to.cars.push(car);
  car.meters -= from.line.length + line.length;
  car.turn = random.pick(to.turns);
}
