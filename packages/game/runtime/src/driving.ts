import type { ServerMessage } from '@portalspace/protocol';
import { controlsOf, type Simulation, type Vehicle } from '@portalspace/sim';

/** Ten times a second, since a client knows nothing of the crates and cars that it hits. */
export const DRIVING_PERIOD_TICKS = 3;

/** For the client of the driver, who is in this slot. */
export function drivingMessage(sim: Simulation, slot: number, { id, rig }: Vehicle): ServerMessage<'driving'> {
  const { position, rotation, velocity, spin } = sim.physics.bodies.get(id)!;
  return {
    type: 'driving',
    ack: controlsOf(sim, slot)!.ack,
    entityId: id,
    ...position,
    rotation: [rotation.w, rotation.x, rotation.y, rotation.z],
    velocity: [velocity.x, velocity.y, velocity.z],
    spin: [spin.x, spin.y, spin.z],
    wheelSpins: rig.wheelSpins,
    ...rig.levers,
    frozen: sim.components.Mover.body[slot].frozen,
  };
}
