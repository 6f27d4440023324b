import { TICK_SECONDS } from '@portalspace/mover';
import type { Point } from '@portalspace/space';
import type { Simulation } from './simulation.ts';

/** In metres a second. Someone in a seat has their vehicle's. */
export function velocityOf({ components: { Identity, Mover, Glide }, riders }: Simulation, slot: number): Point {
  const { x, y, z, vx, vy, vz } = Mover.body[riders.get(Identity.id[slot])?.vehicle.slot ?? slot];
  if (Glide.ticks[slot] === 0) return { x: vx, y: vy, z: vz };
  const [to, seconds] = [Glide.to[slot]!, Glide.ticks[slot] * TICK_SECONDS];
  return { x: (to.x - x) / seconds, y: (to.y - y) / seconds, z: (to.z - z) / seconds };
}
