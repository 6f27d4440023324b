// What people do to bodies. The mover has stopped them at a solid one already, so they need no shape in Jolt.
import { GRAVITY, nearestTo, pointOf, type RigidBody, soundAt, vectorOf, velocityAt } from '@portalspace/bodies';
import {
  type Body,
  BODY_RADIUS,
  LOWER_SPHERE_HEIGHT,
  type MoveInput,
  paceOf,
  sweepSphere,
  TICK_SECONDS,
  UPPER_SPHERE_HEIGHT,
  WALKABLE_NORMAL_Z,
} from '@portalspace/mover';
import { add, cosDegrees, dot, magnitude, normalize, sinDegrees, subtract, times, type Vec3 } from '@portalspace/space';
import type { Simulation } from '../simulation.ts';
import { sharesSpace, spaceOf } from '../spaces.ts';

export const PERSON_KG = 80;
/** Enough to slide 100 kg at the default friction. */
const SHOVE_NEWTONS = 600;
/** In metres a second. What blocks the way is not pushed at a run. */
const SHOVE_SPEED_MAX = 3;
/** What does not block it is kicked ahead, faster than the kicker goes. */
const KICK_FACTOR = 1.4;
const REACH_METERS = 0.15;
const HEIGHTS = [LOWER_SPHERE_HEIGHT, UPPER_SPHERE_HEIGHT];

/** Where a person touches a body, from its centre, and the level direction in which they press. */
interface Press {
  offset: Vec3;
  along: Vec3;
}

const level = ([x, y]: Vec3): Vec3 => normalize([x, y, 0]);

function wishOf(person: Body, { forward, strafe, heading, run }: MoveInput): Vec3 {
  const [sine, cosine] = [sinDegrees(heading), cosDegrees(heading)];
  const wish: Vec3 = [forward * sine + strafe * cosine, forward * cosine - strafe * sine, 0];
  return times(wish, paceOf(person, run) / Math.max(1, magnitude(wish)));
}

function pressOnSolid(sim: Simulation, id: number, person: Body, body: RigidBody, wish: Vec3): Press | undefined {
  const radius = BODY_RADIUS - 0.05;
  for (const height of HEIGHTS) {
    const from = { x: person.x, y: person.y, z: person.z + height, cell: person.cell };
    const to = pointOf(add(vectorOf(from), times(normalize(wish), REACH_METERS + 0.05)));
    const { collider, normal, position } = sweepSphere(sim.space, from, to, radius, new Set([id]));
    if (collider !== body.id || !normal || Math.abs(normal.z) > WALKABLE_NORMAL_Z) continue;
    const touch = subtract(vectorOf(position), times(vectorOf(normal), radius));
    return { offset: subtract(touch, vectorOf(body.centre)), along: level(times(vectorOf(normal), -1)) };
  }
  return undefined;
}

/** People are a column for this, so that their feet reach a small ball. */
function pressOnLoose(person: Body, body: RigidBody): Press | undefined {
  const z = Math.min(Math.max(body.centre.z, person.z), person.z + UPPER_SPHERE_HEIGHT);
  const from = subtract([person.x, person.y, z], vectorOf(body.centre));
  const offset = nearestTo(body, from);
  return magnitude(subtract(offset, from)) < BODY_RADIUS ? { offset, along: level(times(from, -1)) } : undefined;
}

function shove(sim: Simulation, body: RigidBody, { offset: [x, y], along }: Press, speed: number): void {
  // At the height of its centre, so that it slides and turns but does not topple.
  const offset: Vec3 = [x, y, 0];
  const lacking = speed - dot(velocityAt(body.velocity, body.spin, offset), along);
  const lever = magnitude(subtract(offset, times(along, dot(offset, along)))) / body.radius;
  const impulse = Math.min((lacking * body.spec.mass) / (1 + 4 * lever * lever), SHOVE_NEWTONS * TICK_SECONDS);
  if (impulse > 0)
    sim.physics.strike(body, pointOf(times(along, impulse)), pointOf(add(vectorOf(body.centre), offset)));
}

/** Only what floats or is jointed feels it, and by no more than its own weight, so that a crate can be stood on afloat. */
function weighOn(sim: Simulation, person: Body, body: RigidBody): void {
  const isAfloat = soundAt(sim.space, body.centre, body.position.cell).water > body.centre.z - body.radius;
  if (!isAfloat && body.joints.length === 0) return;
  const kilograms = isAfloat ? Math.min(PERSON_KG, body.spec.mass) : PERSON_KG;
  sim.physics.strike(body, { x: 0, y: 0, z: -kilograms * GRAVITY * TICK_SECONDS }, person);
}

/** Call after a person has taken a step. */
export function shoveBodies(sim: Simulation, slot: number, move: MoveInput): void {
  const { physics } = sim;
  const { Identity, Mover, Solid } = sim.components;
  const person = Mover.body[slot];
  const isWalking = (move.forward !== 0 || move.strafe !== 0) && !person.frozen;
  const deck = physics.bodies.get(person.deck);
  if (deck && (isWalking || physics.awake.has(deck))) weighOn(sim, person, deck);
  if (!isWalking) return;
  const id = Identity.id[slot];
  const { x, y, z } = person;
  const reach = BODY_RADIUS + REACH_METERS;
  const around = { minX: x - reach, minY: y - reach, minZ: z, maxX: x + reach, maxY: y + reach, maxZ: z + 2 };
  for (const body of physics.grid.within(around)) {
    if (body === deck || isLeaving(sim, body, id)) continue;
    if (!sharesSpace(spaceOf(sim, person), spaceOf(sim, body.position))) continue;
    const wish = wishOf(person, move);
    const isSolid = Solid.shape[sim.slots.get(body.id)!] !== undefined;
    const press = isSolid ? pressOnSolid(sim, id, person, body, wish) : pressOnLoose(person, body);
    const speed = press ? dot(wish, press.along) : 0;
    if (speed > 0.1) shove(sim, body, press!, isSolid ? Math.min(speed, SHOVE_SPEED_MAX) : speed * KICK_FACTOR);
  }
}

const LEAVING_TICKS = 10;

/** Whether a person has only just thrown it, from within their own reach. */
export function isLeaving({ rigids, tick }: Simulation, body: RigidBody, personId: number): boolean {
  const flight = rigids.get(body.id)!.flight;
  return flight?.thrower === personId && tick - flight.startTick <= LEAVING_TICKS;
}
