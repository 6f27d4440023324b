import { clamp, headingOf, type Point } from '@portalspace/space';
import { type Body, BODY_RADIUS, LOWER_SPHERE_HEIGHT, type MoveInput, UPPER_SPHERE_HEIGHT } from '../body.ts';
import type { PlacedCollider } from '../colliders.ts';
import { zoneOf } from '../load/rooms.ts';
import { fromSolid, intoSolid } from '../load/solid.ts';
import { surveyColliders } from '../near/survey.ts';
import { createPoint, raise } from '../points.ts';
import type { CollisionSpace } from '../space.ts';
import { reachOf } from './attempt.ts';
import { setDrift } from './drift.ts';

/** Of the pace that the keys ask for: 2.2 m/s at a walk. */
const CLIMB_SHARE = 0.7;
const SIDEWAYS_SHARE = 0.3;
/** Metres a second, before `speed` multiplies it. */
export const CLIMB_SPEED_MAX = 3.2;
/** How fast a body leans in towards the rungs, and how fast it leaps away from them. */
const LEAN_SPEED = 2;
const LEAP = { away: 3, up: 3 };
/** A body that runs off the top is still this near on its first tick in the air. */
const REACH_METERS = BODY_RADIUS + 0.3;

/** From the waist to the nearest point of the ladder. */
const gap = createPoint();

function isInReach(body: Body, { solid }: PlacedCollider): boolean {
  const { box } = solid.shape;
  intoSolid(gap, solid, raise(gap, body, LOWER_SPHERE_HEIGHT));
  gap.x = clamp(gap.x, box.minX, box.maxX);
  gap.y = clamp(gap.y, box.minY, box.maxY);
  gap.z = clamp(gap.z, box.minZ, box.maxZ);
  fromSolid(gap, solid, gap);
  gap.x -= body.x;
  gap.y -= body.y;
  const meters = Math.sqrt(gap.x * gap.x + gap.y * gap.y);
  gap.x /= meters;
  gap.y /= meters;
  return meters > 0.01 && meters < REACH_METERS && gap.z > body.z && gap.z < body.z + UPPER_SPHERE_HEIGHT + BODY_RADIUS;
}

function findLadder(body: Body, space: CollisionSpace): PlacedCollider | undefined {
  const { near } = space.scratch;
  surveyColliders(near, space, zoneOf(body.cell), reachOf(body));
  for (let i = 0; i < near.colliders.count; i++) {
    const collider = near.colliders.items[i];
    if (collider.isLadder && isInReach(body, collider)) return collider;
  }
  return undefined;
}

/**
 * Moving towards a ladder climbs it, moving away goes down, and a jump lets go. A falling body catches hold. Sets the
 * velocity and returns the ladder, if the body is on one for this tick.
 */
export function holdLadder(
  body: Body,
  input: MoveInput,
  wish: Point,
  space: CollisionSpace,
): PlacedCollider | undefined {
  const ladder = findLadder(body, space);
  if (!ladder) return undefined;
  const towards = wish.x * gap.x + wish.y * gap.y;
  const along = wish.x * gap.y - wish.y * gap.x;
  const isPressing = towards > Math.abs(along);
  // A push is faster than any climb, and tears the body off.
  const isFlung = body.driftX * gap.x + body.driftY * gap.y < 0 || body.vz > CLIMB_SPEED_MAX * Math.max(1, body.speed);
  if (isFlung) return undefined;
  if (input.jump && !isPressing) {
    if (body.climbing && !body.grounded) {
      body.vx = body.vy = body.driftX = body.driftY = 0;
      setDrift(body, -gap.x * LEAP.away, -gap.y * LEAP.away);
      body.vz = LEAP.up;
      body.climbing = false;
    }
    return undefined;
  }
  const isHanging = !body.grounded && !body.swimming && (body.climbing || body.vz < 0);
  if (!isPressing && !isHanging) return undefined;
  const fastest = CLIMB_SPEED_MAX * body.speed;
  const lean = towards > 0 ? LEAN_SPEED : 0;
  const sideways = Math.abs(along) > Math.abs(towards) ? along * SIDEWAYS_SHARE : 0;
  body.driftX = body.driftY = 0;
  body.vx = gap.x * lean + gap.y * sideways + 0; // adding 0 turns −0 into 0
  body.vy = gap.y * lean - gap.x * sideways + 0;
  body.vz = sideways === 0 ? clamp(towards * CLIMB_SHARE, -fastest, fastest) + 0 : 0;
  body.grip = headingOf(gap.x, gap.y);
  return ladder;
}
