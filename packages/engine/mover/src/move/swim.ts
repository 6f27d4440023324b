import { clamp, cosDegrees, headingOf, OUTDOORS, type Point, sinDegrees } from '@portalspace/space';
import { type Body, type MoveInput, TICK_SECONDS } from '../body.ts';
import { createPoint, NO_MOVE } from '../points.ts';
import type { CollisionSpace } from '../space.ts';
import { AIRBORNE, attemptMove, gatherAround, reachOf, STEPPING } from './attempt.ts';
import { SLOP_METERS } from './contact.ts';
import type { Footing } from './support.ts';

/** A swimmer's feet are this far under the surface. Shallower water is waded. */
export const FLOAT_METERS = 1.3;

/** Metres a second. Left alone, a body floats up. Only a push is fast enough to `breach` the surface. */
const VERTICAL_SPEED = { dive: -2, float: 1, rise: 2.5, breach: 3 };
/** How fast the water changes that speed, in metres a second, each second: this much, and this much for each m/s. */
const DRAG = { least: 8, perSpeed: 4 };

/** Metres a second, up and then over the edge. */
const HAUL_SPEED = { up: 2.8, ahead: 2.2 };
const LEDGE_AHEAD_METERS = 0.75;
/** Against the surface. Each look covers a step up and down, so the highest ledge is 1.2 m out of the water. */
const LEDGE_LOOKS_METERS = [0.6, -0.6];
const LOOKING: Footing = { ...STEPPING, edges: false };
/** A wader who is this deep can climb out too. */
const WADING_METERS = 0.5;

const probe = createPoint();

export const isDeep = (depthMeters: number): boolean => depthMeters > FLOAT_METERS - SLOP_METERS;

/** Sets a swimmer's `vz`. */
export function paddle(body: Body, { jump, dive }: MoveInput, depthMeters: number): void {
  const wanted = jump ? VERTICAL_SPEED.rise : dive ? VERTICAL_SPEED.dive : VERTICAL_SPEED.float;
  const most = (DRAG.least + DRAG.perSpeed * Math.abs(body.vz)) * TICK_SECONDS;
  const sunk = depthMeters - FLOAT_METERS;
  const isAtSurface = sunk < SLOP_METERS;
  if (isAtSurface && body.vz > VERTICAL_SPEED.breach) return;
  body.vz += clamp(wanted - body.vz, -most, most);
  if (body.vz <= VERTICAL_SPEED.breach)
    body.vz = Math.min(body.vz, sunk < SLOP_METERS / 1000 ? 0 : sunk / TICK_SECONDS);
}

/** The height at which a body would stand, within a step of a point, or −Infinity. */
function floorNear(space: CollisionSpace, x: number, y: number, z: number): number {
  const { scratch } = space;
  probe.x = x;
  probe.y = y;
  probe.z = z;
  gatherAround(scratch, space, OUTDOORS, reachOf(probe));
  const fits = attemptMove(scratch, space, OUTDOORS, probe, NO_MOVE, LOOKING) === 'moved';
  return fits && scratch.arrival.supported ? scratch.spot.z : -Infinity;
}

/** After a move in water: one who jumps at a ledge, or swims into it, starts to climb out. */
export function reachForLedge(body: Body, jump: boolean, wish: Point, level: number, space: CollisionSpace): void {
  const pace = Math.sqrt(wish.x * wish.x + wish.y * wish.y);
  const depth = level - body.z;
  if (!(pace > 0 && depth > WADING_METERS && depth < FLOAT_METERS + AIRBORNE.upMeters)) return;
  const east = wish.x / pace;
  const north = wish.y / pace;
  // In open water a body gains more than this in its first tick.
  const isStopped = Math.abs(body.vx * east + body.vy * north) < Math.min(pace / 2, 0.3);
  if (!(body.swimming ? isStopped || jump : isStopped && jump)) return;
  for (const meters of LEDGE_LOOKS_METERS) {
    const z = floorNear(space, body.x + east * LEDGE_AHEAD_METERS, body.y + north * LEDGE_AHEAD_METERS, level + meters);
    // A floor that is overhead already, such as a jetty's, cannot be reached from here.
    if (z < body.z + AIRBORNE.upMeters || floorNear(space, body.x, body.y, z) > z - AIRBORNE.upMeters) continue;
    body.haul = z - body.z;
    body.grip = headingOf(east, north);
    return;
  }
}

/** Sets the velocity of a body that is climbing out. It collides like any other move. */
export function haulOut(body: Body): void {
  body.driftX = body.driftY = 0;
  body.vx = sinDegrees(body.grip) * HAUL_SPEED.ahead;
  body.vy = cosDegrees(body.grip) * HAUL_SPEED.ahead;
  body.vz = Math.min(HAUL_SPEED.up, body.haul / TICK_SECONDS);
}
