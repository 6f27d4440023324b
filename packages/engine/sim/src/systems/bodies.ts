import { joinedTo, type RigidBody, soundAt } from '@portalspace/bodies';
import { sweepSphere } from '@portalspace/mover';
import { CHUNK_METERS, type ChunkKey, originOf } from '@portalspace/space';
import { noteLeap } from '../bodies/commands.ts';
import { strikePeople } from '../bodies/people.ts';
import { publishRigid } from '../bodies/publish.ts';
import type { Simulation } from '../simulation.ts';

const LOST_PERIOD_TICKS = 15;
/** A body is lost once it is this far below where it was put, with nothing under it for `ABYSS_METERS`. */
const FALLEN_METERS = 60;
const ABYSS_METERS = 1000;
/** Whatever lies below, one that has been falling for as long as it takes to reach this speed has missed it. */
const PLUMMET_SPEED = 99;

function isLost(sim: Simulation, { id, centre, position: { cell }, velocity }: RigidBody): boolean {
  const fallen = sim.rigids.get(id)!.home.position.z - centre.z;
  if (velocity.z > -10 || fallen < FALLEN_METERS || soundAt(sim.space, centre, cell).bed > -Infinity) return false;
  const below = sweepSphere(
    sim.space,
    { ...centre, cell },
    { ...centre, z: centre.z - ABYSS_METERS },
    0,
    new Set([id]),
  );
  const isOverFaller = below.collider !== undefined && sim.physics.bodies.has(below.collider);
  return !below.normal || isOverFaller || (velocity.z < -PLUMMET_SPEED && fallen > 10 * ABYSS_METERS);
}

/** One that was put over nothing would fall for ever, so the second time it stays there, asleep. */
function bringBack(sim: Simulation, lost: RigidBody): void {
  const group = joinedTo(lost);
  const { hasFallen } = sim.rigids.get(lost.id)!;
  for (const body of group) {
    const rigid = Object.assign(sim.rigids.get(body.id)!, { hasFallen: true, flight: undefined });
    sim.physics.place(body, rigid.home);
    noteLeap(sim, body);
    sim.changes.push({ type: 'fell', id: body.id });
  }
  if (hasFallen) for (const body of group) sim.physics.lull(body);
}

/** Its ground may not be what they fell asleep on. */
export function wakeBodiesIn({ physics }: Simulation, chunk: ChunkKey): void {
  const { x, y } = originOf(chunk);
  const [maxX, maxY] = [x + CHUNK_METERS, y + CHUNK_METERS];
  physics.wakeWithin({ minX: x, minY: y, minZ: -Infinity, maxX, maxY, maxZ: Infinity });
}

/** Bodies stay as they are until Jolt has arrived. */
export function moveBodies(sim: Simulation): void {
  const { physics, rigids } = sim;
  if (!sim.hasJolt) return;
  physics.step();
  if (physics.moved.length === 0) return;
  for (const contact of physics.contacts) {
    const rigid = rigids.get(contact.id);
    const thrower = (rigid?.flight ?? rigids.get(contact.other ?? 0)?.flight)?.thrower;
    sim.changes.push({ type: 'contact', ...contact, thrower });
  }
  strikePeople(sim);
  for (const body of physics.moved) {
    publishRigid(sim, body);
    if (body.velocity.z >= body.before.velocity.z && body.velocity.z > -1) rigids.get(body.id)!.hasFallen = false;
  }
  if (sim.tick % LOST_PERIOD_TICKS === 0) for (const body of physics.moved) if (isLost(sim, body)) bringBack(sim, body);
}
