import { pushBody } from '@portalspace/mover';
import type { Point } from '@portalspace/space';
import { hasComponent } from 'bitecs';
import { controlsOf } from '../entities.ts';
import { isSteered, standStill, unsettle } from '../moves.ts';
import type { Simulation } from '../simulation.ts';

/**
 * Call before changing how a body moves. False for one that the mover does not move. An entity that stayed where it was
 * put stands on its own feet from now on.
 */
export function wakeWalker(sim: Simulation, slot: number): boolean {
  const { Steered, Attached, Glide } = sim.components;
  if (Glide.ticks[slot] > 0 || hasComponent(sim.ecs, slot, Attached)) return false;
  const controls = controlsOf(sim, slot);
  if (controls) {
    controls.overrides++;
    return true;
  }
  if (!isSteered(sim, slot)) standStill(sim, slot);
  unsettle(sim, slot);
  Steered.sleeps[slot] = 0;
  return true;
}

/** Adds a velocity to whoever the mover moves. */
export function pushWalker(sim: Simulation, slot: number, velocity: Point): void {
  if (wakeWalker(sim, slot)) pushBody(sim.components.Mover.body[slot], velocity);
}
