// Ways out for a body that the world has changed around.
import {
  chunkAt,
  chunkOf,
  cosDegrees,
  FIRST_SLOT_CELL,
  isIndoors,
  type Position,
  sinDegrees,
} from '@portalspace/space';
import { LOWER_SPHERE_HEIGHT, UPPER_SPHERE_HEIGHT } from '../body.ts';
import { boxAround, spanBox } from '../box.ts';
import type { PlacedCollider } from '../colliders.ts';
import { zoneOf } from '../load/rooms.ts';
import { surveyColliders } from '../near/survey.ts';
import { roomHolds } from '../near/zones.ts';
import { pointAt } from '../points.ts';
import { isListed } from '../shortlist.ts';
import { type CollisionSpace, roomOf } from '../space.ts';
import { isEnclosed, isInside, isInsideSkin } from './enclosure.ts';
import { roomAt } from './locate.ts';
import { settle } from './settle.ts';

/** A closed skin that is wider than this is taken for a room, and a narrower one for a rock. */
const ROCK_METERS_MAX = 12;
/** As far as is loaded around a player. */
const SHORE_METERS_MAX = 200;
const SHORE_STEP_METERS = 4;
const SHORE_HEADINGS = Array.from({ length: 24 }, (_, i) => 15 * i);

const box = boxAround();

function isShutIn(space: CollisionSpace, collider: PlacedCollider, { x, y, z, cell }: Position): boolean {
  const { near, obstacles } = space.scratch;
  const { solid } = collider;
  if (x < solid.box.minX || x > solid.box.maxX || y < solid.box.minY || y > solid.box.maxY) return false;
  const isRock = Math.max(solid.box.maxX - solid.box.minX, solid.box.maxY - solid.box.minY) <= ROCK_METERS_MAX;
  return [LOWER_SPHERE_HEIGHT, UPPER_SPHERE_HEIGHT].some((height) => {
    const centre = pointAt(x, y, z + height);
    surveyColliders(near, space, zoneOf(cell), spanBox(box, centre, centre, 0));
    if (!isListed(near.colliders, collider)) return false;
    return isInside(obstacles, solid, zoneOf(cell), centre) || (isRock && isInsideSkin(obstacles, solid, centre));
  });
}

const isFromPlan = (cell: number): boolean => (cell & 0xffff) >= FIRST_SLOT_CELL;

/** Whether a building from a plan has come, gone or changed around a body, so that it is no longer in its cell. */
function hasLostCell(space: CollisionSpace, at: Position): boolean {
  const centre = pointAt(at.x, at.y, at.z + LOWER_SPHERE_HEIGHT);
  if (!isIndoors(at.cell)) return isFromPlan(roomAt(space, centre)?.zone ?? 0);
  return (
    isFromPlan(at.cell) && space.has(chunkOf(at)) && !roomHolds(roomOf(space, zoneOf(at.cell), at.x, at.y), centre)
  );
}

/**
 * The nearest free place for a body that is inside a collider, or, if none is given, inside anything. Nothing if it is
 * not, or if there is no such place.
 */
export function escapeFrom(space: CollisionSpace, at: Position, collider?: PlacedCollider): Position | undefined {
  if (collider)
    return isShutIn(space, collider, at) ? settle(space, at, (to) => !isShutIn(space, collider, to)) : undefined;
  if (hasLostCell(space, at)) return settle(space, { x: at.x, y: at.y, z: at.z });
  return isEnclosed(space, zoneOf(at.cell), pointAt(at.x, at.y, at.z + LOWER_SPHERE_HEIGHT))
    ? settle(space, at)
    : undefined;
}

/** Whether a body is on the open sea, where it cannot move. */
export function isAtSea({ terrain, chunks }: CollisionSpace, { x, y, cell }: Position): boolean {
  return !terrain && !isIndoors(cell) && chunks.get(chunkAt(x, y))?.ground?.allWater === true;
}

/** About the nearest place that is loaded and is not open sea. */
export function nearestShore(space: CollisionSpace, { x, y }: Position): Position | undefined {
  for (let meters = SHORE_STEP_METERS; meters <= SHORE_METERS_MAX; meters += SHORE_STEP_METERS) {
    for (const heading of SHORE_HEADINGS) {
      const found = settle(space, { x: x + meters * sinDegrees(heading), y: y + meters * cosDegrees(heading) });
      if (found) return found;
    }
  }
  return undefined;
}
