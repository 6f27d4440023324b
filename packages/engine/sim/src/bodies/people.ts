// What bodies do to people: each is swept along the way that it has just gone, and knocks back whoever it meets.
import {
  CONTACT_SPEED_MIN,
  nearestTo,
  pointOf,
  type RigidBody,
  speedOf,
  vectorOf,
  velocityAt,
} from '@portalspace/bodies';
import { BODY_RADIUS, LOWER_SPHERE_HEIGHT, tileOf, UPPER_SPHERE_HEIGHT } from '@portalspace/mover';
import { add, clamp, dot, magnitude, normalize, type Point, subtract, times, type Vec3 } from '@portalspace/space';
import { Not, query } from 'bitecs';
import { isHiddenFrom, playerSlots, positionOf } from '../entities.ts';
import { positionAt } from '../history.ts';
import type { Simulation } from '../simulation.ts';
import { sharesSpace, spaceOf, spaceOfEntity } from '../spaces.ts';
import { pushWalker } from '../systems/pushes.ts';
import { isLeaving, PERSON_KG } from './shoves.ts';

/** A throw is judged as the thrower saw it for this long. */
const FLIGHT_TICKS = 90;
/** In metres a second. Less than the least would only be a correction to the player's prediction. */
const KNOCK_SPEED = { min: 0.5, max: 25 };
/** In metres a second. A body's `knock` counts from this, so a ball that rolls up to someone leaves them standing. */
const BLOW_SPEED = 6;
/** A body keeps this share of its bounce against a person, so that a ball does not fly back at its thrower. */
const SOFTNESS = 0.4;
/** A knock lifts by this share of its speed, so that the ground does not take it at once. */
const KNOCK_LIFT = 0.3;
const SWEEP_STEP_METERS = 0.15;
/** More than a person goes in the half second that can be rewound. */
const REWOUND_METERS = 16;
const SQUARE_METERS = 16;

const along = (meters: number): number => Math.floor(meters / SQUARE_METERS);

/** The slots of those whom bodies can strike, by square. */
function peopleOf(sim: Simulation): Map<number, number[]> {
  const { Transform, Steered, Removed } = sim.components;
  const squares = new Map<number, number[]>();
  for (const slots of [playerSlots(sim), query(sim.ecs, [Steered, Not(Removed)])]) {
    for (const slot of slots) {
      if (Steered.sleeps[slot] === 1 || sim.riders.has(sim.components.Identity.id[slot])) continue;
      const key = tileOf(along(Transform.x[slot]), along(Transform.y[slot]));
      if (!squares.get(key)?.push(slot)) squares.set(key, [slot]);
    }
  }
  return squares;
}

interface Hit {
  slot: number;
  /** How far along the body's way, from 0 to 1. */
  fraction: number;
  /** The part of it that touched, from its centre. */
  offset: Vec3;
  /** From the body to the person. */
  normal: Vec3;
}

function sweep(body: RigidBody, slot: number, feet: Point): Hit | undefined {
  const way = subtract(vectorOf(body.centre), vectorOf(body.before.centre));
  const steps = Math.ceil(magnitude(way) / SWEEP_STEP_METERS) || 1;
  for (let step = 1; step <= steps; step++) {
    const centre = add(vectorOf(body.before.centre), times(way, step / steps));
    const z = clamp(centre[2], feet.z + LOWER_SPHERE_HEIGHT, feet.z + UPPER_SPHERE_HEIGHT);
    const person = subtract([feet.x, feet.y, z], centre);
    const offset = nearestTo(body, person);
    const gap = subtract(person, offset);
    if (magnitude(gap) >= BODY_RADIUS) continue;
    const [x, y, up] = normalize(magnitude(gap) > 1e-3 ? gap : person);
    // What lands on a head glances off it, and does not come to rest there.
    const normal = up < -0.8 ? add(times(normalize([x || 1e-6, y, 0]), 0.6), [0, 0, -0.8]) : ([x, y, up] as Vec3);
    return { slot, fraction: step / steps, offset, normal };
  }
  return undefined;
}

/** Where a person is for this body. Someone who has appeared or leapt since the thrower saw them is where they are now. */
function feetFor(sim: Simulation, slot: number, lagTicks: number): Point {
  const { Identity, Transform } = sim.components;
  const tick = sim.tick - lagTicks;
  const since = Math.max(Identity.bornTick[slot], Transform.warpTick[slot]);
  return lagTicks >= 1 && since < Math.floor(tick) ? positionAt(sim.history, tick, slot) : positionOf(sim, slot);
}

function firstHit(sim: Simulation, body: RigidBody, people: Map<number, number[]>): Hit | undefined {
  const { Identity, Mover, Transform } = sim.components;
  const { centre, before, radius, id } = body;
  const { flight } = sim.rigids.get(id)!;
  const reach = radius + BODY_RADIUS + speedOf(before.velocity) / 30 + (flight ? REWOUND_METERS : 0.5);
  let first: Hit | undefined;
  for (let column = along(centre.x - reach); column <= along(centre.x + reach); column++) {
    for (let row = along(centre.y - reach); row <= along(centre.y + reach); row++) {
      for (const slot of people.get(tileOf(column, row)) ?? []) {
        if (Math.abs(Transform.x[slot] - centre.x) > reach || Math.abs(Transform.y[slot] - centre.y) > reach) continue;
        const person = Identity.id[slot];
        if (Mover.body[slot].deck === id || isLeaving(sim, body, person)) continue;
        if (flight && isHiddenFrom(sim, slot, flight.thrower)) continue;
        if (!sharesSpace(spaceOfEntity(sim, slot), spaceOf(sim, body.position))) continue;
        const hit = sweep(body, slot, feetFor(sim, slot, flight && flight.thrower !== person ? flight.lagTicks : 0));
        if (hit && hit.normal[2] < 0.8 && hit.fraction < (first?.fraction ?? 2)) first = hit;
      }
    }
  }
  return first;
}

/** The two exchange momentum. The person's own speed counts only if they are moving away, since walking into it is a shove. */
function collide(sim: Simulation, body: RigidBody, { slot, fraction, offset, normal }: Hit): void {
  const { Identity, Mover } = sim.components;
  const { id, before, spec, position, rotation, spin } = body;
  const { vx, vy, vz } = Mover.body[slot];
  const speed = dot(velocityAt(before.velocity, spin, offset), normal) - Math.max(0, dot([vx, vy, vz], normal));
  if (speed < CONTACT_SPEED_MIN) return;
  const impulse = ((1 + SOFTNESS * spec.bounce) * speed) / (1 / spec.mass + 1 / PERSON_KG);
  const change = times(normal, -impulse / spec.mass);
  const back = times(subtract(vectorOf(before.centre), vectorOf(body.centre)), 1 - fraction);
  const point = pointOf(add(add(vectorOf(body.centre), back), offset));
  if (spec.mass > PERSON_KG || body.joints.length > 0)
    sim.physics.strike(body, pointOf(times(normal, -impulse)), point);
  else {
    const stopped = { ...pointOf(add(vectorOf(position), back)), cell: position.cell };
    const velocity = pointOf(add(vectorOf(before.velocity), change));
    sim.physics.place(body, { position: stopped, rotation, velocity, spin });
  }

  const rigid = sim.rigids.get(id)!;
  sim.changes.push({ type: 'contact', id, other: Identity.id[slot], point, speed, thrower: rigid.flight?.thrower });
  rigid.flight = undefined;
  const factor = speed < BLOW_SPEED ? 1 : Identity.appearance[sim.slots.get(id)!].body!.knock;
  const knock = Math.min(KNOCK_SPEED.max, (factor * impulse) / PERSON_KG);
  const [x, y] = times(normal, knock);
  const level = magnitude([x, y, 0]);
  if (level >= KNOCK_SPEED.min) pushWalker(sim, slot, { x, y, z: level > 2 ? level * KNOCK_LIFT : 0 });
}

/** Call after the bodies have moved, and before that is published. */
export function strikePeople(sim: Simulation): void {
  let people: Map<number, number[]> | undefined;
  for (const body of sim.physics.moved) {
    const rigid = sim.rigids.get(body.id)!;
    if (rigid.flight && sim.tick - rigid.flight.startTick > FLIGHT_TICKS) rigid.flight = undefined;
    const isFast = speedOf(body.before.velocity) + speedOf(body.spin) * body.radius >= CONTACT_SPEED_MIN;
    const hit = isFast && (people ??= peopleOf(sim)).size > 0 && firstHit(sim, body, people);
    if (hit) collide(sim, body, hit);
  }
}
