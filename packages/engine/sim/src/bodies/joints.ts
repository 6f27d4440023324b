import { pointOf, type RigidBody, vectorOf } from '@portalspace/bodies';
import { combineRotations, inverseRotation, type Point, rotate, subtract } from '@portalspace/space';
import type { Simulation } from '../simulation.ts';
import type { Home } from './state.ts';

/** One pose in the frame of another. */
function relativeTo(base: Home, { position, rotation }: Home): Pick<Home, 'rotation'> & { position: Point } {
  const back = inverseRotation(base.rotation);
  return {
    position: pointOf(rotate(back, subtract(vectorOf(position), vectorOf(base.position)))),
    rotation: combineRotations(back, rotation),
  };
}

export const homeAt = ({ position, rotation }: Home): Home => ({
  position: { ...position },
  rotation: { ...rotation },
});

/**
 * Gives a body the joint that its appearance calls for, which measures from where the bodies are now. A change of its
 * motor alone leaves it as it is. With `fromHomes` it is made afresh, and measures from where they were put.
 */
export function fitJoint(sim: Simulation, body: RigidBody, fromHomes = false): void {
  const { physics, rigids } = sim;
  const rigid = rigids.get(body.id)!;
  const trait = sim.components.Identity.appearance[sim.slots.get(body.id)!].joint;
  const form = JSON.stringify(trait && { ...trait, motor: undefined });
  const held = rigid.joint && body.joints.includes(rigid.joint.joint) ? rigid.joint.joint : undefined;
  if (held && rigid.joint?.form === form && !fromHomes) {
    if (JSON.stringify(held.spec.motor) !== JSON.stringify(trait?.motor)) physics.drive(held, trait?.motor);
    return;
  }
  if (held) physics.unjoin(held);
  rigid.joint = undefined;
  const other = trait?.to === undefined ? undefined : physics.bodies.get(trait.to);
  if (!trait || (trait.to !== undefined && !other)) return;
  if (!fromHomes) rigid.home = homeAt(body);
  const rest = other ? relativeTo(fromHomes ? rigids.get(other.id)!.home : other, rigid.home) : rigid.home;
  const spec = { ...trait, at: vectorOf(trait.at), axis: vectorOf(trait.axis), rest };
  rigid.joint = { joint: physics.join(body, other, spec), form };
}
