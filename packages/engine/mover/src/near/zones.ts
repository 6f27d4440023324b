import { distanceFromPlane, OUTDOORS, type Point, roomContains } from '@portalspace/space';
import { type Doorway, type Room, type Zone, zoneOf } from '../load/rooms.ts';
import { createPoint, raise } from '../points.ts';
import type { Near, Scratch } from '../scratch.ts';
import { type CollisionSpace, roomOf } from '../space.ts';

/** Rooms are stored in single precision, so neighbours may fail to meet by a little. */
const SEAM_METERS = 0.005;
const CROSSINGS_MAX = 16;
/** An opening within this of the terrain's height, and lying roughly flat, is a hole in the terrain. */
export const HATCH_METERS = 0.3;
export const HATCH_NORMAL_Z = -0.7;

/** Where, and how far along the line, `crosses` last found a doorway. */
const crossing = { x: 0.5, y: 0.5, z: 0.5, fraction: 0.5 };
const above = createPoint();
const below = createPoint();

function outlineHoldsCrossing({ corners, plane: { normal } }: Doorway): boolean {
  let left = false;
  let right = false;
  for (let i = 0; i < corners.length; i++) {
    const a = corners[i];
    const b = corners[(i + 1) % corners.length];
    const edgeX = b[0] - a[0];
    const edgeY = b[1] - a[1];
    const edgeZ = b[2] - a[2];
    const side =
      (crossing.x - a[0]) * (normal[1] * edgeZ - normal[2] * edgeY) +
      (crossing.y - a[1]) * (normal[2] * edgeX - normal[0] * edgeZ) +
      (crossing.z - a[2]) * (normal[0] * edgeY - normal[1] * edgeX);
    left ||= side > SEAM_METERS;
    right ||= side < -SEAM_METERS;
  }
  return !(left && right);
}

function crosses(doorway: Doorway, from: Point, to: Point): boolean {
  const before = distanceFromPlane(doorway.plane, from.x, from.y, from.z);
  const after = distanceFromPlane(doorway.plane, to.x, to.y, to.z);
  if (!(before <= SEAM_METERS && after > 0 && after > before)) return false;
  crossing.fraction = Math.max(0, before / (before - after));
  crossing.x = from.x + (to.x - from.x) * crossing.fraction;
  crossing.y = from.y + (to.y - from.y) * crossing.fraction;
  crossing.z = from.z + (to.z - from.z) * crossing.fraction;
  return outlineHoldsCrossing(doorway);
}

function passDoorways(near: Near, start: Zone, from: Point, to: Point): Zone {
  let zone = start;
  let passed = 0;
  for (let crossings = 0; crossings < CROSSINGS_MAX; crossings++) {
    let next = zone;
    let nearest = Infinity;
    for (let i = 0; i < near.doorways.count; i++) {
      const doorway = near.doorways.items[i];
      if (doorway.from !== zone || !crosses(doorway, from, to)) continue;
      if (crossing.fraction < passed || crossing.fraction >= nearest) continue;
      nearest = crossing.fraction;
      next = doorway.to;
    }
    if (next === zone) break;
    zone = next;
    passed = nearest;
  }
  return zone;
}

/** Whether a point is in a room's volume, and among its polygons too: the volume alone may reach well beyond them. */
export function roomHolds(room: Room | undefined, { x, y, z }: Point): boolean {
  if (!room) return false;
  const { box } = room;
  const outside = Math.max(box.minX - x, x - box.maxX, box.minY - y, y - box.maxY, box.minZ - z, z - box.maxZ);
  return outside <= SEAM_METERS && roomContains(room, x, y, z);
}

/** A zone that holds the point, beyond a doorway nearby that the line missed by a little. */
function zoneBeside(near: Near, space: CollisionSpace, zone: Zone, point: Point): Zone | undefined {
  for (let i = 0; i < near.doorways.count; i++) {
    const { from, to, plane } = near.doorways.items[i];
    if (from !== zone || distanceFromPlane(plane, point.x, point.y, point.z) <= SEAM_METERS) continue;
    if (to === OUTDOORS || roomHolds(roomOf(space, to, point.x, point.y), point)) return to;
  }
  return undefined;
}

/**
 * The zone that a short, straight move ends in, or nothing if it leaves the rooms other than by a doorway. Doorways
 * decide before volumes do, since volumes overlap. The last `survey` must cover the move.
 */
export function zoneReached(near: Near, space: CollisionSpace, start: Zone, from: Point, to: Point): Zone | undefined {
  const zone = passDoorways(near, start, from, to);
  if (zone === OUTDOORS) return zoneBeside(near, space, zone, to) ?? OUTDOORS;
  const room = roomOf(space, zone, to.x, to.y);
  if (!room) return undefined;
  if (roomContains(room, to.x, to.y, to.z, SEAM_METERS)) return zone;
  for (let i = 0; i < room.doorways.length; i++) {
    if (roomHolds(roomOf(space, room.doorways[i].to, to.x, to.y), to)) return room.doorways[i].to;
  }
  for (let i = 0; i < room.visibleCells.length; i++) {
    const visible = zoneOf(room.visibleCells[i]);
    if (roomHolds(roomOf(space, visible, to.x, to.y), to)) return visible;
  }
  return zoneBeside(near, space, zone, to);
}

/** Whether the scratch's `ground`, which must be that under the point, is the mouth of a stairwell or a pit. */
export function isHatch(scratch: Scratch, point: Point): boolean {
  const { ground, near } = scratch;
  for (let i = 0; i < near.doorways.count; i++) {
    const doorway = near.doorways.items[i];
    if (doorway.from !== OUTDOORS || doorway.plane.normal[2] > HATCH_NORMAL_Z) continue;
    raise(above, point, ground.z - point.z + HATCH_METERS);
    if (crosses(doorway, above, raise(below, above, -2 * HATCH_METERS))) return true;
  }
  return false;
}
