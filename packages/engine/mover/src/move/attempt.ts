import { OUTDOORS, type Point } from '@portalspace/space';
import { BODY_RADIUS, LOWER_SPHERE_HEIGHT, UPPER_SPHERE_HEIGHT } from '../body.ts';
import { type Box, boxAround } from '../box.ts';
import type { Zone } from '../load/rooms.ts';
import { findWalkersGround } from '../near/ground.ts';
import { clearObstacles, gatherSolid } from '../near/obstacles.ts';
import { survey } from '../near/survey.ts';
import { isHatch, zoneReached } from '../near/zones.ts';
import { createPoint, raise } from '../points.ts';
import type { Scratch } from '../scratch.ts';
import { isListed } from '../shortlist.ts';
import type { CollisionSpace } from '../space.ts';
import { findContact, SLOP_METERS } from './contact.ts';
import { findSupport, type Footing, WALKABLE_NORMAL_Z } from './support.ts';

/** The longest move that one attempt may ask for: half a radius, so that no sphere's centre passes through anything. */
export const STRIDE_METERS = BODY_RADIUS / 2;
/** A 0.6 m step, whether it was stored a little high or the feet are a little low. */
const STEP_METERS = 0.61;
/** How far from its start an attempt may end. With a step added, that is still less than the width of a sphere. */
const SHIFT_METERS_MAX = 0.55;
const PUSHES_MAX = 8;
/** A rising body slides off what overhangs it more steeply than this, and is stopped by what is flatter. */
const CEILING_NORMAL_Z = -0.5;

export const STEPPING: Footing = { upMeters: STEP_METERS, downMeters: STEP_METERS, edges: true };
/** For where there is no room to step up. */
export const SHUFFLING: Footing = { upMeters: STEP_METERS / 2, downMeters: STEP_METERS / 2, edges: false };
export const AIRBORNE: Footing = { upMeters: STEP_METERS / 2, downMeters: 0, edges: false };

/** `barred` is by something that has no surface to slide along: a steep or missing terrain, or the end of the rooms. */
export type Attempt = 'moved' | 'blocked' | 'barred';

const reach = boxAround();
const centreBefore = createPoint();
const centreAfter = createPoint();
/** The direction of the last push. */
const wall = createPoint();

/** All that a body could touch during one attempt. The box is reused. */
export const reachOf = (feet: Point): Box => reachAround(feet, BODY_RADIUS + SHIFT_METERS_MAX);

/** All that a body could touch if it went to `feet`, from as high, and nothing pushed it aside. It is the same box. */
export const reachAt = (feet: Point): Box => reachAround(feet, BODY_RADIUS + SLOP_METERS);

function reachAround(feet: Point, meters: number): Box {
  reach.minX = feet.x - meters;
  reach.minY = feet.y - meters;
  reach.maxX = feet.x + meters;
  reach.maxY = feet.y + meters;
  reach.minZ = feet.z - STEP_METERS - BODY_RADIUS / 2;
  reach.maxZ = feet.z + STEP_METERS + UPPER_SPHERE_HEIGHT + BODY_RADIUS;
  return reach;
}

/** Surveys a box, and gathers the obstacles in it. */
export function gatherAround(scratch: Scratch, space: CollisionSpace, zone: Zone, box: Box): void {
  const { near, obstacles, ghosts } = scratch;
  survey(near, space, zone, box);
  clearObstacles(obstacles);
  for (let i = 0; i < near.solids.count; i++) gatherSolid(obstacles, near.solids.items[i], box);
  for (let i = 0; i < near.colliders.count; i++) {
    if (!isListed(ghosts, near.colliders.items[i])) gatherSolid(obstacles, near.colliders.items[i].solid, box);
  }
}

/** Rests `spot` on the terrain, or describes in `contact` the slope that it is sunk in. */
function meetTerrain(
  scratch: Scratch,
  space: CollisionSpace,
  from: Point,
  by: Point,
  footing: Footing,
): 'clear' | 'sunk' | 'barred' {
  const { ground, contact, spot, arrival } = scratch;
  if (!findWalkersGround(ground, space, spot)) return 'barred';
  const lowest = arrival.supported ? spot.z : spot.z - footing.downMeters;
  if (ground.z < lowest || isHatch(scratch, spot)) return 'clear';
  const { normalX, normalY, normalZ } = ground;
  const uphill = -(normalX * by.x + normalY * by.y);
  if (normalZ >= WALKABLE_NORMAL_Z) {
    if (ground.z > from.z + STEP_METERS + Math.max(0, uphill / normalZ)) return 'barred';
    spot.z = ground.z;
    arrival.supported = true;
    return 'clear';
  }
  if (footing.downMeters > 0 && uphill > 0) return 'barred';
  if (ground.z <= spot.z) return 'clear';
  const level = Math.sqrt(normalX * normalX + normalY * normalY);
  contact.awayX = normalX / level;
  contact.awayY = normalY / level;
  contact.pushMeters = ((ground.z - spot.z) * normalZ) / level;
  contact.normalZ = normalZ;
  return 'sunk';
}

/** Moves `spot` out of `contact`. In a corner it goes along the wall that pushed last, so as not to re-enter that. */
function pushOut(scratch: Scratch): void {
  const { contact, spot, arrival } = scratch;
  const meters = contact.pushMeters + SLOP_METERS / 10;
  const facing = arrival.pushed ? Math.min(0, contact.awayX * wall.x + contact.awayY * wall.y) : 0;
  const stretch = meters / (1 - facing * facing);
  spot.x += (contact.awayX - facing * wall.x) * stretch;
  spot.y += (contact.awayY - facing * wall.y) * stretch;
  arrival.pushed = true;
  wall.x = contact.awayX;
  wall.y = contact.awayY;
}

function zoneOfSpot(scratch: Scratch, space: CollisionSpace, start: Zone, from: Point): Zone | undefined {
  const { near, spot } = scratch;
  if (start === OUTDOORS && near.doorways.count === 0) return OUTDOORS;
  return zoneReached(
    near,
    space,
    start,
    raise(centreBefore, from, LOWER_SPHERE_HEIGHT),
    raise(centreAfter, spot, LOWER_SPHERE_HEIGHT),
  );
}

/**
 * Looks for a clear place for a body that moves `by` a short way: its height comes from what it would stand on, and
 * walls push it sideways. A place is accepted only if it overlaps nothing. Call `gatherAround` first.
 */
export function attemptMove(
  scratch: Scratch,
  space: CollisionSpace,
  start: Zone,
  from: Point,
  by: Point,
  footing: Footing,
  triesMax = PUSHES_MAX,
): Attempt {
  const { support, contact, spot, arrival } = scratch;
  const z = from.z + by.z;
  spot.x = from.x + by.x;
  spot.y = from.y + by.y;
  arrival.pushed = false;
  wall.x = wall.y = 0;
  support.touchZMax = from.z + footing.upMeters;
  for (let pushes = 0; pushes < triesMax; pushes++) {
    findSupport(scratch, spot, footing);
    arrival.supported = support.z >= z - footing.downMeters;
    spot.z = arrival.supported ? support.z : z;
    const terrain =
      zoneOfSpot(scratch, space, start, from) === OUTDOORS ? meetTerrain(scratch, space, from, by, footing) : 'clear';
    if (terrain === 'barred') return 'barred';
    if (terrain === 'clear' && !findContact(scratch, from, spot)) {
      const zone = zoneOfSpot(scratch, space, start, from);
      if (zone === undefined) return 'barred';
      arrival.zone = zone;
      return 'moved';
    }
    if (by.z > 0 && contact.normalZ < CEILING_NORMAL_Z) break;
    pushOut(scratch);
    const shiftSquared = (spot.x - from.x) * (spot.x - from.x) + (spot.y - from.y) * (spot.y - from.y);
    if (!(shiftSquared <= SHIFT_METERS_MAX * SHIFT_METERS_MAX)) break;
  }
  return 'blocked';
}
