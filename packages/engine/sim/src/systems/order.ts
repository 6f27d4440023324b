import { chunkAlong } from '@portalspace/space';
import type { Simulation } from '../simulation.ts';

/** Four seconds, in which few leave their chunk. */
const PERIOD_TICKS = 120;
/** Chunks this many apart sort as one, which costs only speed. */
const WRAP = 1024;

/**
 * Sorts `stepOrder` by chunk, so that those who move one after another stand on the same ground, which the processor
 * then has at hand. It follows from the state alone, so a replay has the same order.
 */
export function sortSteps({ tick, stepOrder, slotsUsed, components: { Transform } }: Simulation): void {
  if (tick % PERIOD_TICKS !== 1) return;
  const along = (meters: number): number => chunkAlong(meters) & (WRAP - 1);
  const keys = Float64Array.from(stepOrder);
  keys.forEach((slot, i) => (keys[i] += (along(Transform.x[slot]) * WRAP + along(Transform.y[slot])) * slotsUsed));
  keys.sort().forEach((key, i) => (stepOrder[i] = (key % slotsUsed) | 0));
}
