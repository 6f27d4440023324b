import type { Point } from '@portalspace/space';
import { type Body, TICK_SECONDS } from '../body.ts';
import { zoneOf } from '../load/rooms.ts';
import { clearObstacles, gatherSolid } from '../near/obstacles.ts';
import { surveyColliders } from '../near/survey.ts';
import { createPoint, NO_MOVE } from '../points.ts';
import type { Scratch } from '../scratch.ts';
import { enlist } from '../shortlist.ts';
import { cellOfZone, type CollisionSpace } from '../space.ts';
import {
  AIRBORNE,
  type Attempt,
  attemptMove,
  gatherAround,
  reachOf,
  SHUFFLING,
  STEPPING,
  STRIDE_METERS,
} from './attempt.ts';
import { findContact, SLOP_METERS } from './contact.ts';
import { brake, deflect, LANDING_FRICTION } from './drift.ts';

const GRAVITY = 9.8;
/** Metres a second. */
export const SPEED_MAX = 50;
const SLIDE_SPEED_MAX = 10;

/** Every crease in the terrain, and every border, runs along one of these. */
const CREASES = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: Math.SQRT1_2, y: Math.SQRT1_2 },
  { x: Math.SQRT1_2, y: -Math.SQRT1_2 },
];

const stride = createPoint();
const detour = createPoint();
const shares = new Float64Array(CREASES.length);

function lookAround(scratch: Scratch, body: Body, space: CollisionSpace): void {
  gatherAround(scratch, space, zoneOf(body.cell), reachOf(body));
}

function takeSpot(scratch: Scratch, body: Body): void {
  const { spot, arrival } = scratch;
  body.x = spot.x;
  body.y = spot.y;
  body.z = spot.z;
  body.cell = cellOfZone(arrival.zone, spot);
}

function attemptLevel(scratch: Scratch, body: Body, space: CollisionSpace, by: Point): Attempt {
  if (!body.grounded) return attemptMove(scratch, space, zoneOf(body.cell), body, by, AIRBORNE);
  const outcome = attemptMove(scratch, space, zoneOf(body.cell), body, by, STEPPING);
  return outcome === 'moved' ? outcome : attemptMove(scratch, space, zoneOf(body.cell), body, by, SHUFFLING);
}

/** For a stride that is barred: tries half of it, and then its share along each crease, the largest first. */
function attemptDetours(scratch: Scratch, body: Body, space: CollisionSpace): boolean {
  detour.x = stride.x / 2;
  detour.y = stride.y / 2;
  detour.z = 0;
  if (attemptLevel(scratch, body, space, detour) === 'moved') return true;
  for (let i = 0; i < CREASES.length; i++) shares[i] = stride.x * CREASES[i].x + stride.y * CREASES[i].y;
  for (;;) {
    let best = 0;
    for (let i = 1; i < CREASES.length; i++) if (Math.abs(shares[i]) > Math.abs(shares[best])) best = i;
    if (!(Math.abs(shares[best]) > SLOP_METERS)) return false;
    detour.x = shares[best] * CREASES[best].x;
    detour.y = shares[best] * CREASES[best].y;
    if (attemptLevel(scratch, body, space, detour) === 'moved') return true;
    shares[best] = 0;
  }
}

/** Whether walls have pushed `spot` back past the start. Going there would make a body shake in a corner. */
function isSetBack(spot: Point, body: Body): boolean {
  return (spot.x - body.x) * stride.x + (spot.y - body.y) * stride.y < 0;
}

/** Moves a body along the ground, or level through the air, and takes from its velocity what walls took from the move. */
export function travelLevel(scratch: Scratch, body: Body, space: CollisionSpace): void {
  const { spot, arrival } = scratch;
  const { x, y, vx, vy } = body;
  const strides = Math.max(1, Math.ceil((Math.sqrt(vx * vx + vy * vy) * TICK_SECONDS) / STRIDE_METERS));
  stride.x = (vx * TICK_SECONDS) / strides;
  stride.y = (vy * TICK_SECONDS) / strides;
  stride.z = 0;
  let hindered = false;
  for (let i = 0; i < strides; i++) {
    lookAround(scratch, body, space);
    const outcome = attemptLevel(scratch, body, space, stride);
    hindered ||= outcome !== 'moved' || arrival.pushed;
    const advanced =
      outcome === 'barred' ? attemptDetours(scratch, body, space) : outcome === 'moved' && !isSetBack(spot, body);
    // A body that is stopped must still find out whether it has lost its footing.
    if (!advanced && attemptLevel(scratch, body, space, NO_MOVE) !== 'moved') break;
    takeSpot(scratch, body);
    body.grounded &&= arrival.supported;
    if (!advanced) break;
  }
  if (!hindered) return;
  const keptX = (body.x - x) / TICK_SECONDS;
  const keptY = (body.y - y) / TICK_SECONDS;
  if (keptX * keptX + keptY * keptY >= vx * vx + vy * vy) return;
  deflect(body, vx - keptX, vy - keptY);
  body.vx = keptX;
  body.vy = keptY;
}

/** Moves a body up or down for one tick, under so many times the normal gravity. */
export function travelUpright(scratch: Scratch, body: Body, space: CollisionSpace, gravity: number): void {
  const { arrival } = scratch;
  const pull = GRAVITY * gravity * TICK_SECONDS;
  const meters = (body.vz - pull / 2) * TICK_SECONDS;
  body.vz = Math.max(Math.min(-SPEED_MAX, body.vz), body.vz - pull);
  const strides = Math.ceil(Math.abs(meters) / STRIDE_METERS);
  stride.x = stride.y = 0;
  stride.z = meters / strides;
  for (let i = 0; i < strides; i++) {
    lookAround(scratch, body, space);
    const moved = attemptMove(scratch, space, zoneOf(body.cell), body, stride, AIRBORNE) === 'moved';
    if (moved) takeSpot(scratch, body);
    if (meters < 0 && (!moved || arrival.supported)) {
      // A body that is wedged between two steep faces counts as standing, so that it can jump out.
      body.grounded = true;
      brake(body, (-meters / TICK_SECONDS) * LANDING_FRICTION);
      body.vz = 0;
      return;
    }
    if (!moved) {
      body.vz = 0 - pull;
      return;
    }
    if (arrival.pushed) body.vz = Math.max(body.vz, -SLIDE_SPEED_MAX);
  }
}

function tryStride(scratch: Scratch, body: Body, space: CollisionSpace, x: number, y: number, z: number): boolean {
  stride.x = x;
  stride.y = y;
  stride.z = z;
  lookAround(scratch, body, space);
  const moved = attemptMove(scratch, space, zoneOf(body.cell), body, stride, AIRBORNE) === 'moved';
  if (moved) takeSpot(scratch, body);
  return moved;
}

/** Moves a body by as much of an offset as there is room for, and leaves its velocity alone. */
export function travelBy(scratch: Scratch, body: Body, space: CollisionSpace, by: Point): void {
  const strides = Math.ceil(Math.sqrt(by.x * by.x + by.y * by.y + by.z * by.z) / STRIDE_METERS);
  const x = by.x / strides;
  const y = by.y / strides;
  const z = by.z / strides;
  for (let i = 0; i < strides; i++) {
    if (tryStride(scratch, body, space, x, y, z) || tryStride(scratch, body, space, x, y, 0)) continue;
    if (!tryStride(scratch, body, space, 0, 0, z)) return;
  }
}

/** The upward speed that lifts a body by that much at normal gravity. */
export const launchSpeed = (meters: number): number => Math.sqrt(2 * GRAVITY * meters);

/**
 * Lets colliders that have moved into a body shove it aside. Those that cannot become `ghosts` for this tick, so that
 * none traps it or forces it through a wall. Returns whether any collider is near.
 */
export function yieldToColliders(scratch: Scratch, body: Body, space: CollisionSpace): boolean {
  const { near, obstacles, ghosts } = scratch;
  ghosts.count = 0;
  if (space.colliders.byKey.size === 0) return false;
  surveyColliders(near, space, zoneOf(body.cell), reachOf(body));
  if (near.colliders.count === 0) return false;
  lookAround(scratch, body, space);
  if (!findContact(scratch, body, body)) return true;
  if (attemptLevel(scratch, body, space, NO_MOVE) === 'moved') {
    takeSpot(scratch, body);
    return true;
  }
  for (let i = 0; i < near.colliders.count; i++) {
    clearObstacles(obstacles);
    gatherSolid(obstacles, near.colliders.items[i].solid, reachOf(body));
    if (findContact(scratch, body, body)) enlist(ghosts, near.colliders.items[i]);
  }
  return true;
}
