import { cosDegrees, isIndoors, OUTDOORS, type Place, type Point, type Position, sinDegrees } from '@portalspace/world';
import { LOWER_SPHERE_HEIGHT, UPPER_SPHERE_HEIGHT } from '../body.ts';
import { type Room, type Zone, zoneOf } from '../load/rooms.ts';
import { arrival, attemptMove, gatherAround, reachOf, spot, STEPPING } from '../move/attempt.ts';
import type { Footing } from '../move/support.ts';
import { findWalkersGround, ground } from '../near/ground.ts';
import { isFinitePoint, NO_MOVE, pointAt } from '../points.ts';
import { cellOfZone, type CollisionSpace, roomOf } from '../space.ts';
import { isEnclosed } from './enclosure.ts';
import { roomAt, roomNear } from './locate.ts';

/** How far from the place asked for a body may be put, ring by ring. */
const NUDGE_METERS = [0.4, 0.8, 1.2, 1.8, 2.5, 3.5, 5, 7, 10, 14, 20];
const NUDGE_HEADINGS = Array.from({ length: 12 }, (_, i) => 30 * i);
/** Heights at which a floor is looked for: above the terrain, or above the lowest point of a room. */
const FLOOR_METERS = Array.from({ length: 9 }, (_, i) => i / 2);

const STAYING: Footing = { ...STEPPING, downMeters: 0 };

const above = ({ x, y, z }: Point, meters: number): Point => pointAt(x, y, z + meters);
const centreOf = (feet: Point): Point => above(feet, LOWER_SPHERE_HEIGHT);

/** The feet, lifted or pushed a little if need be, if a body fits there. */
function fit(space: CollisionSpace, zone: Zone, feet: Point, footing: Footing): Position | undefined {
  gatherAround(space, zone, reachOf(feet));
  if (attemptMove(space, zone, feet, NO_MOVE, footing) !== 'moved') return undefined;
  const enclosed = [LOWER_SPHERE_HEIGHT, UPPER_SPHERE_HEIGHT].some((height) =>
    isEnclosed(space, arrival.zone, above(spot, height)),
  );
  return enclosed ? undefined : { x: spot.x, y: spot.y, z: spot.z, cell: cellOfZone(arrival.zone, spot) };
}

type RoomFinder = (centre: Point) => Room | undefined;

function fitInRoom(space: CollisionSpace, findRoom: RoomFinder, feet: Point, footing: Footing): Position | undefined {
  const room = findRoom(centreOf(feet));
  return room && fit(space, room.zone, feet, footing);
}

function fitOnFloor(space: CollisionSpace, findRoom: RoomFinder, lowest: Point): Position | undefined {
  for (const meters of FLOOR_METERS) {
    const found = fitInRoom(space, findRoom, above(lowest, meters), STEPPING);
    if (found && arrival.supported) return found;
  }
  return undefined;
}

function fitByCell(space: CollisionSpace, { x, y, z }: Place, cell: number): Position | undefined {
  const findRoom: RoomFinder = (centre) => roomNear(space, cell, centre);
  if (z !== undefined) return fitInRoom(space, findRoom, pointAt(x, y, z), STAYING);
  const named = roomOf(space, zoneOf(cell));
  return named && fitOnFloor(space, findRoom, pointAt(x, y, named.box.minZ));
}

function fitByCoordinates(space: CollisionSpace, { x, y, z }: Place): Position | undefined {
  const findRoom: RoomFinder = (centre) => roomAt(space, centre);
  if (z !== undefined && findRoom(centreOf(pointAt(x, y, z))))
    return fitInRoom(space, findRoom, pointAt(x, y, z), STAYING);
  if (!findWalkersGround(space, pointAt(x, y, 0))) return undefined;
  if (z !== undefined && z > ground.z) return fit(space, OUTDOORS, pointAt(x, y, z), STAYING);
  const feet = pointAt(x, y, ground.z);
  const findGroundFloor: RoomFinder = (centre) => [findRoom(centre)].find((room) => room?.sealed === false);
  const outdoors = findGroundFloor(centreOf(feet)) ? undefined : fit(space, OUTDOORS, feet, STAYING);
  return outdoors ?? fitOnFloor(space, findGroundFloor, feet);
}

function nudge(place: Place, tryAt: (place: Place) => Position | undefined): Position | undefined {
  let found = tryAt(place);
  for (const meters of NUDGE_METERS) {
    for (const heading of NUDGE_HEADINGS) {
      found ??= tryAt({
        ...place,
        x: place.x + meters * sinDegrees(heading),
        y: place.y + meters * cosDegrees(heading),
      });
    }
  }
  return found;
}

/**
 * Where a body that is put at a place stands, or starts to fall from: never under the ground or inside anything.
 * Nothing if the place is not loaded, has no ground, or has no room for a body within 20 m.
 */
export function settle(space: CollisionSpace, place: Place): Position | undefined {
  const { x, y, z, cell } = place;
  const feet = pointAt(x, y, z ?? 0);
  if (!isFinitePoint(feet)) return undefined;
  if (cell !== undefined && isIndoors(cell)) {
    const tryAt = (nudged: Place): Position | undefined => fitByCell(space, nudged, cell);
    // A room of a building that does not hold the point is taken for a slip, and the coordinates decide.
    const slipped =
      roomOf(space, zoneOf(cell))?.sealed === false && z !== undefined && !roomNear(space, cell, centreOf(feet));
    if (!slipped) return nudge(place, tryAt);
  }
  const inRoom = z !== undefined && roomAt(space, centreOf(feet));
  return inRoom || findWalkersGround(space, feet)
    ? nudge(place, (nudged) => fitByCoordinates(space, nudged))
    : undefined;
}
