import type { RigidBody } from '@portalspace/bodies';
import { combineRotations, type Position, rotationOfHeading } from '@portalspace/space';
import type { Command } from '../commands.ts';
import { tickSeenBy } from '../rewind.ts';
import type { Simulation } from '../simulation.ts';
import { plantCollider } from '../systems/solids.ts';
import { fitJoint, homeAt } from './joints.ts';
import { publishRigid } from './publish.ts';

/** Call after a body has been put somewhere else, so that clients do not draw it on its way there. */
export function noteLeap(sim: Simulation, body: RigidBody): void {
  const { Transform } = sim.components;
  const slot = sim.slots.get(body.id)!;
  publishRigid(sim, body);
  Transform.warps[slot]++;
  Transform.warpTick[slot] = sim.tick;
  plantCollider(sim, slot);
  sim.changes.push({ type: 'teleported', id: body.id, slot });
}

function teleport(sim: Simulation, body: RigidBody, position: Position, heading: number): void {
  sim.physics.place(body, { position, rotation: rotationOfHeading(heading) });
  Object.assign(sim.rigids.get(body.id)!, { home: homeAt(body), hasFallen: false, flight: undefined });
  for (const joint of body.joints.slice()) if (joint.body === body && !joint.other) fitJoint(sim, body, true);
  noteLeap(sim, body);
}

/** Applies a command for an entity that is a rigid body. False for one that it takes as any other entity does. */
export function applyToBody(sim: Simulation, slot: number, body: RigidBody, command: Command): boolean {
  const { physics } = sim;
  const { Transform, Tilt } = sim.components;
  const rigid = sim.rigids.get(body.id)!;
  const { position, rotation, velocity, spin } = body;
  switch (command.type) {
    case 'teleport':
      teleport(sim, body, command.position, command.heading ?? Transform.heading[slot]);
      return true;
    case 'ground':
      physics.place(body, { position: command.position, rotation, velocity, spin });
      rigid.home.position = { ...command.position };
      fitJoint(sim, body, true);
      noteLeap(sim, body);
      return true;
    case 'restore':
      physics.place(body, { position, rotation: command.orientation });
      rigid.home = homeAt(command.home);
      fitJoint(sim, body, true);
      break;
    case 'face': {
      const turned = combineRotations(rotationOfHeading(command.heading), Tilt.rotation[slot]!);
      physics.place(body, { position, rotation: turned, velocity });
      break;
    }
    case 'orient':
      physics.place(body, { position, rotation: command.orientation ?? rotationOfHeading(Transform.heading[slot]) });
      break;
    case 'push': {
      const { thrower } = command;
      physics.push(body, command.velocity);
      if (thrower) rigid.flight = { thrower, lagTicks: sim.tick - tickSeenBy(sim, thrower), startTick: sim.tick };
      break;
    }
    case 'steer':
    case 'glide':
    case 'halt':
    case 'walk':
      return true;
    default:
      return false;
  }
  publishRigid(sim, body);
  return true;
}
