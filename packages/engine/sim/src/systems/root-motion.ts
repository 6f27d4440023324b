import { addRootMotion } from '@portalspace/mover';
import { ROOT_WAIT_TICKS_MAX } from '@portalspace/protocol';
import { clamp } from '@portalspace/space';
import { controlsOf } from '../entities.ts';
import type { Simulation } from '../simulation.ts';
import { wakeWalker } from './pushes.ts';

/** A client sees others three ticks later than its link needs. Two of those are left as a margin. */
const SPARE_TICKS = 1;

/**
 * How many inputs a player's client will have predicted, beyond those that have been applied, by the time that it hears
 * of what happens now. A root motion that waits for these corrects nothing. For a spawned entity it is 0.
 */
export function leadTicksOf(sim: Simulation, slot: number): number {
  const controls = controlsOf(sim, slot);
  return controls ? clamp(Math.ceil(sim.tick - controls.viewTick) - SPARE_TICKS, 0, ROOT_WAIT_TICKS_MAX) : 0;
}

/** Without steps, it ends any root motion. */
export function startRootMotion(sim: Simulation, slot: number, steps: number[] | undefined, waitTicks: number): void {
  const body = sim.components.Mover.body[slot];
  if (!steps) body.rootMotions = undefined;
  else if (wakeWalker(sim, slot)) addRootMotion(body, steps, waitTicks);
}
