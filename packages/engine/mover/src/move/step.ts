import type { RootMotion } from '@portalspace/protocol';
import { clamp, cosDegrees, OUTDOORS, sinDegrees } from '@portalspace/space';
import { type Body, BODY_RADIUS, type MoveInput, TICK_SECONDS } from '../body.ts';
import { boxAround, spanBox } from '../box.ts';
import { type Zone, zoneOf } from '../load/rooms.ts';
import { findWalkersGround } from '../near/ground.ts';
import { survey } from '../near/survey.ts';
import { isHatch } from '../near/zones.ts';
import { createPoint, isFinitePoint } from '../points.ts';
import { waterLevelAt } from '../query/water.ts';
import type { Scratch } from '../scratch.ts';
import { type CollisionSpace, roomOf } from '../space.ts';
import { gatherAround, reachOf, STEPPING } from './attempt.ts';
import { SLOP_METERS } from './contact.ts';
import { updateDeck } from './deck.ts';
import { DRIFT_SPEED_MAX, isDrifting, rub } from './drift.ts';
import { CLIMB_SPEED_MAX, holdLadder } from './ladder.ts';
import { countRootStep, followRoot } from './root-motion.ts';
import { stroll } from './stroll.ts';
import { findSupport, WALKABLE_NORMAL_Z } from './support.ts';
import { haulOut, isDeep, paddle, reachForLedge } from './swim.ts';
import { launchSpeed, SPEED_MAX, travelLevel, travelUpright, yieldToColliders } from './travel.ts';

/** Metres a second. */
const ON_FOOT = { walk: 3.12, run: 7 };
const IN_WATER = { walk: 2, run: 3.5 };
const BACKWARDS_FACTOR = 0.65;
/** Metres a second, each second. */
const AIR_ACCELERATION = 12;

/** The velocity that the input asks for. */
const wish = createPoint();
const underfoot = boxAround();

/** Within ±`limit`, and 0 for what is not a number. */
const bounded = (value: number, limit: number): number => clamp(value, -limit, limit) || 0;

/** Metres a second, at full input. */
export function paceOf(body: Body, run: boolean): number {
  const paces = body.swimming ? IN_WATER : ON_FOOT;
  return Math.min(SPEED_MAX, (run ? paces.run : paces.walk) * (body.speed > 0 ? body.speed : 0));
}

function readWish(body: Body, input: MoveInput): void {
  const forward = bounded(input.forward, 1);
  const strafe = bounded(input.strafe, 1);
  const pace = paceOf(body, input.run);
  wish.x = wish.y = 0;
  wish.z = input.jump ? pace : pace * (input.dive ? -1 : Math.min(0, forward)) + 0;
  if (forward === 0 && strafe === 0) return;
  const share = pace / Math.max(1, Math.sqrt(forward * forward + strafe * strafe));
  const ahead = forward * share * (forward < 0 ? BACKWARDS_FACTOR : 1);
  const heading = bounded(input.heading, 1e9);
  const sine = sinDegrees(heading);
  const cosine = cosDegrees(heading);
  wish.x = ahead * sine + strafe * share * cosine + 0; // adding 0 turns −0 into 0
  wish.y = ahead * cosine - strafe * share * sine + 0;
}

function accelerate(body: Body): void {
  const vx = bounded(body.vx - body.driftX, SPEED_MAX);
  const vy = bounded(body.vy - body.driftY, SPEED_MAX);
  const change = Math.sqrt((wish.x - vx) * (wish.x - vx) + (wish.y - vy) * (wish.y - vy));
  const share = body.grounded || body.flying ? 1 : (AIR_ACCELERATION * TICK_SECONDS) / change;
  body.vx = body.driftX + (share >= 1 ? wish.x : vx + (wish.x - vx) * share);
  body.vy = body.driftY + (share >= 1 ? wish.y : vy + (wish.y - vy) * share);
}

/** Whether the body's place is loaded. Outdoors it leaves the terrain in `ground`, and lifts a body that is under it. */
function findPlace(scratch: Scratch, body: Body, space: CollisionSpace, zone: Zone): boolean {
  const { ground, near } = scratch;
  if (zone !== OUTDOORS) return roomOf(space, zone, body.x, body.y) !== undefined;
  if (!findWalkersGround(ground, space, body)) return false;
  if (body.z >= ground.z) return true;
  survey(near, space, zone, reachOf(body));
  if (!isHatch(scratch, body)) body.z = ground.z;
  return true;
}

/** Whether the body is just where the terrain or something solid holds it up. Cheaper than a move of no length. */
function isStanding(scratch: Scratch, body: Body, space: CollisionSpace, zone: Zone): boolean {
  const { ground, support } = scratch;
  if (zone === OUTDOORS && body.z === ground.z && ground.normalZ >= WALKABLE_NORMAL_Z) return true;
  spanBox(underfoot, body, body, BODY_RADIUS);
  gatherAround(scratch, space, zone, underfoot);
  support.touchZMax = underfoot.maxZ;
  findSupport(scratch, body, STEPPING);
  return Math.abs(support.z - body.z) < SLOP_METERS;
}

/** On a ladder, or out of the water. The velocity is set already. */
function climb(scratch: Scratch, body: Body, space: CollisionSpace): void {
  const { z, vz } = body;
  body.grounded = body.swimming = false;
  if (body.vx !== 0 || body.vy !== 0) travelLevel(scratch, body, space);
  travelUpright(scratch, body, space, 0);
  const left = body.haul - (body.z - z);
  body.haul = body.z > z && left > SLOP_METERS ? left : 0;
  body.climbing = !body.grounded;
  if (vz > 0 && body.z <= z) body.vz = 0;
}

function swim(scratch: Scratch, body: Body, input: MoveInput, space: CollisionSpace, depthMeters: number): void {
  body.grounded = false;
  if (isDrifting(body)) rub(body);
  accelerate(body);
  const { z } = body;
  if (body.vx !== 0 || body.vy !== 0) travelLevel(scratch, body, space);
  paddle(body, input, depthMeters - (body.z - z));
  travelUpright(scratch, body, space, 0);
}

/** On foot, in the air or flying. */
function walk(scratch: Scratch, body: Body, input: MoveInput, space: CollisionSpace, zone: Zone): void {
  body.vz = body.flying ? wish.z + body.driftZ : bounded(body.vz, DRIFT_SPEED_MAX);
  if (body.vz !== 0) body.grounded = false;
  else if (!body.grounded || body.flying) body.grounded = isStanding(scratch, body, space, zone);
  const rubs = isDrifting(body) && (body.flying || body.grounded);
  if (rubs) rub(body);
  accelerate(body);
  if (body.grounded && input.jump && !body.flying && body.jump > 0) {
    body.vz = launchSpeed(body.jump);
    body.grounded = false;
  }

  const still = body.vx === 0 && body.vy === 0;
  const crowded = yieldToColliders(scratch, body, space);
  if (still && body.grounded && !crowded && isStanding(scratch, body, space, zone)) return;
  if (body.grounded || !still) travelLevel(scratch, body, space);
  if (!body.grounded) travelUpright(scratch, body, space, body.flying ? 0 : body.gravity);
  if (rubs) rub(body);
}

function advance(scratch: Scratch, body: Body, input: MoveInput, space: CollisionSpace, level: number): void {
  const { byKey, ladders } = space.colliders;
  if (body.flying) body.haul = 0;
  else body.driftZ = 0;
  const ladder = ladders.size > 0 && !body.flying ? holdLadder(body, input, wish, space) : undefined;
  if (ladder || body.haul > 0) {
    if (ladder) body.haul = 0;
    else haulOut(body);
    yieldToColliders(scratch, body, space);
    climb(scratch, body, space);
    return updateDeck(body, space, ladder);
  }
  // A climb ends without a hop. A push is what leaves a body with drift, or faster than it was climbing.
  if (body.climbing && !isDrifting(body) && body.vz <= CLIMB_SPEED_MAX) body.vz = Math.min(0, body.vz);
  body.climbing = false;
  if (body.swimming) {
    yieldToColliders(scratch, body, space);
    swim(scratch, body, input, space, level - body.z);
  } else walk(scratch, body, input, space, zoneOf(body.cell));
  if (level > body.z && !body.flying) reachForLedge(body, input.jump, wish, level, space);
  if (byKey.size > 0 || body.deck !== 0) updateDeck(body, space, undefined);
}

function advanceByRoot(scratch: Scratch, body: Body, space: CollisionSpace, motion: RootMotion): void {
  if (body.vz !== 0 || body.swimming) body.grounded = false;
  else if (!body.grounded) body.grounded = isStanding(scratch, body, space, zoneOf(body.cell));
  followRoot(scratch, body, space, motion);
  if (space.colliders.byKey.size > 0 || body.deck !== 0) updateDeck(body, space, undefined);
}

/** On firm ground that is no deck, with nothing but its input to move it. */
export const isSteady = (body: Body): boolean =>
  body.grounded &&
  body.vz === 0 &&
  body.deck === 0 &&
  body.haul === 0 &&
  body.rootMotions === undefined &&
  !(body.flying || body.frozen || body.swimming || body.climbing || isDrifting(body));

/**
 * As `stepBody`, for a body that `isSteady` and meets nothing. It reads only the body's place and speed, and changes
 * only its place and level velocity. For any other step it changes nothing, and returns false.
 * With `ticks`, it looks only at where so many such steps end.
 */
export function strollBody(body: Body, input: MoveInput, space: CollisionSpace, ticks = 1): boolean {
  if (input.jump || isDeep(waterLevelAt(space, body) - body.z)) return false;
  readWish(body, input);
  return stroll(space.scratch, body, wish, space, ticks);
}

/**
 * Advances a body by one tick. The server and a client's prediction both call this, and get the same bits from it.
 * A body whose place is not loaded stays exactly as it is.
 */
export function stepBody(body: Body, input: MoveInput, space: CollisionSpace): void {
  if (!(isSteady(body) && isFinitePoint(body) && strollBody(body, input, space))) stepHindered(body, input, space);
}

/** The rest of `stepBody`, for a body that is not steady or that `strollBody` has refused. */
export function stepHindered(body: Body, input: MoveInput, space: CollisionSpace): void {
  const { scratch } = space;
  const motion = body.rootMotions && countRootStep(body, bounded(input.heading, 1e9));
  if (body.frozen) {
    body.vx = body.vy = body.vz = body.driftX = body.driftY = body.driftZ = 0;
    return;
  }
  if (!isFinitePoint(body)) return;
  const level = waterLevelAt(space, body);
  body.swimming = !body.flying && isDeep(level - body.z);
  readWish(body, input);
  if (!findPlace(scratch, body, space, zoneOf(body.cell))) return;
  if (motion) advanceByRoot(scratch, body, space, motion);
  else advance(scratch, body, input, space, level);
  scratch.ghosts.count = 0;
}
