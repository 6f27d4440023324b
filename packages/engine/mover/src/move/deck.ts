// A deck is the solid entity that a body stands or climbs on, or has jumped from and is still over. The body keeps its
// place in the deck's own frame, so a client that sees the deck late still predicts where on it the body is.
import { cosDegrees, sinDegrees, turnBetween } from '@portalspace/space';
import { type Body, BODY_RADIUS, LOWER_SPHERE_HEIGHT, TICK_SECONDS } from '../body.ts';
import { gapTo } from '../box.ts';
import type { PlacedCollider } from '../colliders.ts';
import { zoneOf } from '../load/rooms.ts';
import { fromSolid, intoSolid } from '../load/solid.ts';
import { clearObstacles, gatherSolid } from '../near/obstacles.ts';
import { surveyColliders } from '../near/survey.ts';
import { createPoint, raise } from '../points.ts';
import { enlist, isListed } from '../shortlist.ts';
import type { CollisionSpace } from '../space.ts';
import { reachOf, STEPPING } from './attempt.ts';
import { SLOP_METERS } from './contact.ts';
import { pushBody, setDrift } from './drift.ts';
import { findSupport } from './support.ts';
import { travelBy } from './travel.ts';

/** 60 m/s. A deck that moves further at once has been teleported, and leaves its riders behind. */
export const CARRY_METERS_MAX = 2;
/** A deck's place is rounded, so its velocity is averaged. Each tick counts for this much. */
const RIDE_SHARE = 0.25;
/** More than rounding can amount to, 40,000 km out. */
const NOISE_METERS = 1e-6;

const waist = createPoint();
const shift = createPoint();

/** The collider that would hold a body up, from at most so far below its feet. Its present deck wins a tie. */
function findDeck(body: Body, space: CollisionSpace, dropMeters: number): PlacedCollider | undefined {
  const { scratch } = space;
  const { near, obstacles, support, ghosts } = scratch;
  const box = reachOf(body);
  surveyColliders(near, space, zoneOf(body.cell), box);
  support.touchZMax = body.z + BODY_RADIUS;
  let found: PlacedCollider | undefined;
  for (let i = 0; i < near.colliders.count; i++) {
    const collider = near.colliders.items[i];
    if (isListed(ghosts, collider) || (found && collider.key !== body.deck)) continue;
    clearObstacles(obstacles);
    gatherSolid(obstacles, collider.solid, box);
    findSupport(scratch, body, STEPPING);
    if (support.z > body.z - dropMeters) found = collider;
  }
  return found;
}

function board(body: Body, { key, solid, heading }: PlacedCollider): void {
  if (key !== body.deck) body.rideX = body.rideY = body.rideZ = 0;
  intoSolid(waist, solid, raise(waist, body, LOWER_SPHERE_HEIGHT));
  body.deck = key;
  body.deckX = waist.x;
  body.deckY = waist.y;
  body.deckZ = waist.z;
  body.deckHeading = heading;
}

/** Forgets the deck. A body that is off the ground keeps the deck's velocity. */
export function leaveDeck(body: Body): void {
  if (!body.grounded && !body.climbing) pushBody(body, { x: body.rideX, y: body.rideY, z: body.rideZ });
  body.deck = body.deckX = body.deckY = body.deckZ = body.deckHeading = body.rideX = body.rideY = body.rideZ = 0;
}

function isOver({ x, y, z }: Body, { isLevel, solid: { box } }: PlacedCollider): boolean {
  return isLevel && z > box.minZ && Math.max(gapTo(x, box.minX, box.maxX), gapTo(y, box.minY, box.maxY)) < BODY_RADIUS;
}

/** Ends a step that had a collider near it, or a deck. `held` is the ladder that the body is on. */
export function updateDeck(body: Body, space: CollisionSpace, held: PlacedCollider | undefined): void {
  const under = body.grounded && !body.swimming ? findDeck(body, space, 2 * SLOP_METERS) : undefined;
  const last = space.colliders.byKey.get(body.deck);
  const isLeaping = last && !body.grounded && !body.swimming && !body.flying && isOver(body, last);
  const deck = held ?? under ?? (isLeaping ? last : undefined);
  if (deck) board(body, deck);
  else if (body.deck !== 0) leaveDeck(body);
  if (!under?.launch || body.flying) return;
  const [east, north, up] = under.launch;
  setDrift(body, east, north);
  body.vz = Math.max(0, up);
  body.grounded = body.vz === 0;
}

/** For a body that has just been put somewhere: a deck within a step below carries it before it has moved at all. */
export function boardDeckBelow(body: Body, space: CollisionSpace): void {
  const deck = findDeck(body, space, STEPPING.downMeters);
  if (deck) board(body, deck);
}

/** Call once on each of the world's ticks, however many steps the body takes. */
export function fadeRide(body: Body): void {
  const fade = (speed: number): number => (Math.abs(speed) < SLOP_METERS ? 0 : speed * (1 - RIDE_SHARE));
  body.rideX = fade(body.rideX);
  body.rideY = fade(body.rideY);
  body.rideZ = fade(body.rideZ);
}

function turnVelocity(body: Body, degrees: number): void {
  const sine = sinDegrees(degrees);
  const cosine = cosDegrees(degrees);
  const { vx, vy, driftX, driftY } = body;
  body.vx = vx * cosine + vy * sine + 0; // adding 0 turns −0 into 0
  body.vy = vy * cosine - vx * sine + 0;
  body.driftX = driftX * cosine + driftY * sine + 0;
  body.driftY = driftY * cosine - driftX * sine + 0;
}

/**
 * Takes a body along with its deck, which has moved, as far as walls, floors and ceilings let it. `own` is the body's
 * own collider. Returns the degrees by which the deck has turned it.
 */
export function carryBody(body: Body, space: CollisionSpace, own?: PlacedCollider): number {
  const deck = space.colliders.byKey.get(body.deck);
  if (!deck) return 0;
  waist.x = body.deckX;
  waist.y = body.deckY;
  waist.z = body.deckZ;
  fromSolid(waist, deck.solid, waist);
  const { x, y, z } = body;
  shift.x = waist.x - x;
  shift.y = waist.y - y;
  shift.z = waist.z - LOWER_SPHERE_HEIGHT - z;
  const meters = Math.sqrt(shift.x * shift.x + shift.y * shift.y + shift.z * shift.z);
  if (!(meters <= CARRY_METERS_MAX)) {
    body.rideX = body.rideY = body.rideZ = 0;
    leaveDeck(body);
    return 0;
  }
  if (meters > NOISE_METERS) {
    const { ghosts } = space.scratch;
    enlist(ghosts, deck);
    if (own) enlist(ghosts, own);
    travelBy(space.scratch, body, space, shift);
    ghosts.count = 0;
    body.rideX += ((body.x - x) * RIDE_SHARE) / TICK_SECONDS;
    body.rideY += ((body.y - y) * RIDE_SHARE) / TICK_SECONDS;
    body.rideZ += ((body.z - z) * RIDE_SHARE) / TICK_SECONDS;
  }
  const degrees = deck.isLevel ? turnBetween(body.deckHeading, deck.heading) : 0;
  if (degrees !== 0) turnVelocity(body, degrees);
  board(body, deck);
  return degrees;
}
