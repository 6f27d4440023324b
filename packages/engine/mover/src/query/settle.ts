import { cosDegrees, isIndoors, OUTDOORS, type Place, type Point, type Position, sinDegrees } from '@portalspace/space';
import { LOWER_SPHERE_HEIGHT, UPPER_SPHERE_HEIGHT } from '../body.ts';
import { boxAround, spanBox } from '../box.ts';
import { type Room, type Zone, zoneOf } from '../load/rooms.ts';
import { attemptMove, gatherAround, reachOf, STEPPING } from '../move/attempt.ts';
import type { Footing } from '../move/support.ts';
import { FLOAT_METERS } from '../move/swim.ts';
import { findWalkersGround } from '../near/ground.ts';
import { surveyColliders } from '../near/survey.ts';
import { zoneReached } from '../near/zones.ts';
import { isFinitePoint, NO_MOVE, pointAt } from '../points.ts';
import { cellOfZone, type CollisionSpace, roomOf } from '../space.ts';
import { crossingsOf, isEnclosed } from './enclosure.ts';
import { floorsAt, isBottomless } from './floors.ts';
import { roomAt, roomNear } from './locate.ts';
import { waterLevelAt } from './water.ts';

/** How far from the place asked for a body may be put, ring by ring. */
const NUDGE_METERS = [0.4, 0.8, 1.2, 1.8, 2.5, 3.5, 5, 7, 10, 14, 20];
/** A body is put beside a thing if that is no further than this, and may otherwise be put on top. */
const STEP_ASIDE_METERS = 3.5;
const NUDGE_HEADINGS = Array.from({ length: 12 }, (_, i) => 30 * i);
/** Heights at which a floor is looked for: above the terrain, or above the lowest point of a room. */
const FLOOR_METERS = Array.from({ length: 9 }, (_, i) => i / 2);

/** In a bottomless chunk, a body that is this far under a floor is lifted onto it rather than moved aside. */
const SUNK_METERS = 1.5;
const LEDGE_METERS = 0.9;

const STAYING: Footing = { ...STEPPING, downMeters: 0 };

const above = ({ x, y, z }: Point, meters: number): Point => pointAt(x, y, z + meters);
const centreOf = (feet: Point): Point => above(feet, LOWER_SPHERE_HEIGHT);

/** The feet, lifted or pushed a little if need be, if a body fits there. */
function fit(space: CollisionSpace, zone: Zone, feet: Point, footing: Footing): Position | undefined {
  const { scratch } = space;
  const { near, spot, arrival } = scratch;
  gatherAround(scratch, space, zone, reachOf(feet));
  if (attemptMove(scratch, space, zone, feet, NO_MOVE, footing) !== 'moved') return undefined;
  const [lower, upper] = [centreOf(spot), above(spot, UPPER_SPHERE_HEIGHT)];
  // Under a doorway that leans, the head is on its other side.
  const upperZone = zoneReached(near, space, arrival.zone, lower, upper) ?? arrival.zone;
  const enclosed = isEnclosed(space, arrival.zone, lower) || isEnclosed(space, upperZone, upper);
  return enclosed ? undefined : { x: spot.x, y: spot.y, z: spot.z, cell: cellOfZone(arrival.zone, spot) };
}

type RoomFinder = (centre: Point) => Room | undefined;

function fitInRoom(space: CollisionSpace, findRoom: RoomFinder, feet: Point, footing: Footing): Position | undefined {
  const room = findRoom(centreOf(feet));
  return room && fit(space, room.zone, feet, footing);
}

function fitOnFloor(space: CollisionSpace, findRoom: RoomFinder, lowest: Point): Position | undefined {
  const { arrival } = space.scratch;
  for (const meters of FLOOR_METERS) {
    const found = fitInRoom(space, findRoom, above(lowest, meters), STEPPING);
    if (found && arrival.supported) return found;
  }
  return undefined;
}

function fitByCell(space: CollisionSpace, { x, y, z }: Place, cell: number): Position | undefined {
  const findRoom: RoomFinder = (centre) => roomNear(space, cell, centre);
  if (z !== undefined) return fitInRoom(space, findRoom, pointAt(x, y, z), STAYING);
  const named = roomOf(space, zoneOf(cell), x, y);
  return named && fitOnFloor(space, findRoom, pointAt(x, y, named.box.minZ));
}

function fitByCoordinates(space: CollisionSpace, { x, y, z }: Place): Position | undefined {
  const { ground } = space.scratch;
  const findRoom: RoomFinder = (centre) => roomAt(space, centre);
  if (z !== undefined && findRoom(centreOf(pointAt(x, y, z))))
    return fitInRoom(space, findRoom, pointAt(x, y, z), STAYING);
  if (!findWalkersGround(ground, space, pointAt(x, y, 0)) || ground.z === -Infinity) return undefined;
  if (z !== undefined && z > ground.z) return fit(space, OUTDOORS, pointAt(x, y, z), STAYING);
  const afloat = waterLevelAt(space, { x, y }) - FLOAT_METERS;
  const feet = pointAt(x, y, z === undefined ? Math.max(ground.z, afloat) : ground.z);
  const findGroundFloor: RoomFinder = (centre) => [findRoom(centre)].find((room) => room?.sealed === false);
  const outdoors = findGroundFloor(centreOf(feet)) ? undefined : fit(space, OUTDOORS, feet, STAYING);
  return outdoors ?? fitOnFloor(space, findGroundFloor, feet);
}

const fitInAir = (space: CollisionSpace, { x, y, z = 0 }: Place): Position | undefined =>
  fit(space, OUTDOORS, pointAt(x, y, z), STAYING);

/** At its own height if that is over a floor, and otherwise on a floor that is at most `riseMeters` higher. */
function fitOverFloor(space: CollisionSpace, { x, y, z }: Place, riseMeters: number): Position | undefined {
  const floors = floorsAt(space, x, y).map((floor) => floor.z);
  const higher = floors.filter((height) => z !== undefined && height > z && height - z <= riseMeters).toReversed();
  const heights = z === undefined ? floors : floors.some((height) => height <= z) ? [z, ...higher] : higher;
  for (const height of heights) {
    const found = fitInAir(space, { x, y, z: height });
    if (found) return found;
  }
  return undefined;
}

type Fitter = (place: Place) => Position | undefined;

/** The heights at which a line up from the feet leaves the colliders there, lowest first. */
function topsOver(space: CollisionSpace, zone: Zone, feet: Point): number[] {
  const { near, obstacles } = space.scratch;
  const centre = centreOf(feet);
  surveyColliders(near, space, zone, spanBox(boxAround(), centre, centre, 0));
  return near.colliders.items
    .slice(0, near.colliders.count)
    .flatMap(({ solid }) => crossingsOf(obstacles, solid, centre, [0, 0, 1]).backs.map((meters) => centre.z + meters))
    .toSorted((a, b) => a - b);
}

/** The places to try, the best first: the place itself, rings around it, and the tops of what it is in. */
function* placesNear(space: CollisionSpace, place: Place, feet: Point): Generator<Place> {
  yield place;
  const tops = topsOver(space, zoneOf(place.cell ?? 0), feet);
  for (const meters of NUDGE_METERS) {
    while (meters > STEP_ASIDE_METERS && tops[0] - feet.z <= meters) yield { ...place, z: tops.shift() };
    for (const heading of NUDGE_HEADINGS)
      yield { ...place, x: place.x + meters * sinDegrees(heading), y: place.y + meters * cosDegrees(heading) };
  }
  for (const z of tops) yield { ...place, z };
}

/**
 * Where a body that is put at a place stands, or starts to fall from: never under the ground or inside anything, and
 * only where `accepts` agrees. Nothing if the place is not loaded, has no ground, or has no room for a body within
 * 20 m or on top of what it is in.
 */
export function settle(
  space: CollisionSpace,
  place: Place,
  accepts: (position: Position) => boolean = () => true,
): Position | undefined {
  const { ground } = space.scratch;
  const { x, y, z, cell } = place;
  const feet = pointAt(x, y, z ?? 0);
  if (!isFinitePoint(feet)) return undefined;
  function nudge(tryAt: Fitter, lowest: number): Position | undefined {
    for (const candidate of placesNear(space, place, pointAt(x, y, z ?? lowest))) {
      const found = tryAt(candidate);
      if (found && accepts(found)) return found;
    }
    return undefined;
  }
  if (cell !== undefined && isIndoors(cell)) {
    const room = roomOf(space, zoneOf(cell), x, y);
    // A room of a building that does not hold the point is taken for a slip, and the coordinates decide.
    const slipped = room?.sealed === false && z !== undefined && !roomNear(space, cell, centreOf(feet));
    if (!slipped) return nudge((nudged) => fitByCell(space, nudged, cell), room?.box.minZ ?? 0);
  }
  if (isBottomless(space, x, y)) {
    const floors = floorsAt(space, x, y);
    if (floors.length === 0) return z === undefined ? undefined : nudge((nudged) => fitInAir(space, nudged), z);
    const lowest = floors.at(-1)!.z;
    const riseMeters = Math.max(SUNK_METERS, lowest - feet.z);
    // Feet at a ledge are over no floor of their own storey, and must not be taken for the one above.
    const isBeside = (nudged: Place): boolean =>
      Math.max(Math.abs(nudged.x - x), Math.abs(nudged.y - y)) < LEDGE_METERS;
    return (
      nudge((nudged) => (isBeside(nudged) ? fitOverFloor(space, nudged, SUNK_METERS) : undefined), floors[0].z) ??
      nudge((nudged) => fitOverFloor(space, nudged, riseMeters), floors[0].z) ??
      nudge((nudged) => fitOverFloor(space, nudged, Infinity), floors[0].z)
    );
  }
  const inRoom = z !== undefined && roomAt(space, centreOf(feet));
  return inRoom || findWalkersGround(ground, space, feet)
    ? nudge((nudged) => fitByCoordinates(space, nudged), ground.z)
    : undefined;
}
