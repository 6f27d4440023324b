import { pushBody } from '@portalspace/mover';
import type { Point } from '@portalspace/space';
import { hasComponent } from 'bitecs';
import { controlsOf } from '../entities.ts';
import { isSteered, standStill, unsettle } from '../moves.ts';
import type { Simulation } from '../simulation.ts';

/** Adds a velocity to whoever the mover moves. An entity that stayed where it was put stands on its own feet from now on. */
export function pushWalker(sim: Simulation, slot: number, velocity: Point): void {
  const { Mover, Steered, Attached, Glide } = sim.components;
  if (Glide.ticks[slot] > 0 || hasComponent(sim.ecs, slot, Attached)) return;
  pushBody(Mover.body[slot], velocity);
  const controls = controlsOf(sim, slot);
  if (controls) {
    controls.overrides++;
    return;
  }
  if (!isSteered(sim, slot)) standStill(sim, slot);
  unsettle(sim, slot);
  Steered.sleeps[slot] = 0;
}
