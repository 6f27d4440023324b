import type { RigidBody } from '@portalspace/bodies';
import { combineRotations, headingOfRotation, rotationOfHeading } from '@portalspace/space';
import type { Simulation } from '../simulation.ts';
import { publishBody } from '../systems/movement.ts';
import { placeCollider } from '../systems/solids.ts';

/** Copies a rigid body's motion to its entity, where replication, history and the mover read it. */
export function publishRigid(sim: Simulation, { id, position, rotation, velocity }: RigidBody): void {
  const { Mover, Tilt } = sim.components;
  const slot = sim.slots.get(id)!;
  const body = Mover.body[slot];
  body.x = position.x;
  body.y = position.y;
  body.z = position.z;
  body.cell = position.cell;
  body.vx = velocity.x;
  body.vy = velocity.y;
  body.vz = velocity.z;
  const heading = headingOfRotation(rotation);
  Tilt.rotation[slot] = combineRotations(rotationOfHeading(-heading), rotation);
  publishBody(sim, slot, heading, 'idle');
  placeCollider(sim, slot);
}
