import { playerSlots } from '../entities.ts';
import { isSteered } from '../moves.ts';
import type { Simulation } from '../simulation.ts';

const CHECK_PERIOD_TICKS = 15;
/** An entity is awake in a player's square and the eight around it, so always well before it comes into sight. */
const SQUARE_METERS = 256;
/** More squares than the world is wide. */
const ROW = 0x80000;

/** Steered entities that no player is near stop moving, and so cost nothing. A walk or a root motion goes on to its end. */
export function updateSleep(sim: Simulation): void {
  if (sim.tick % CHECK_PERIOD_TICKS !== 0) return;
  const { Identity, Transform, Steered, Mover } = sim.components;
  const squareOf = (slot: number): number =>
    Math.floor(Transform.y[slot] / SQUARE_METERS) * ROW + Math.floor(Transform.x[slot] / SQUARE_METERS);
  const awake = new Set<number>();
  for (const square of new Set(Array.from(playerSlots(sim), squareOf))) {
    for (const row of [square - ROW, square, square + ROW])
      awake
        .add(row - 1)
        .add(row)
        .add(row + 1);
  }
  for (let slot = 0; slot < sim.slotsUsed; slot++) {
    const sleeps = isSteered(sim, slot) && !awake.has(squareOf(slot)) && !sim.walkers.walking.has(Identity.id[slot]);
    Steered.sleeps[slot] = sleeps && !Mover.body[slot].rootMotions ? 1 : 0;
  }
}
