import { chunkOf } from '@portalspace/space';
import { playerSlots } from '../entities.ts';
import { isSteered } from '../moves.ts';
import type { Simulation } from '../simulation.ts';

const CHECK_PERIOD_TICKS = 15;
/** An entity is awake in a player's square and the eight around it, so always well before it comes into sight. */
const SQUARE_METERS = 256;
/** More squares than the world is wide. */
const ROW = 0x80000;

/** On a root motion, or about to land with no key held. */
function isUnderWay({ components: { Mover, Steered }, statics, space }: Simulation, slot: number): boolean {
  const body = Mover.body[slot];
  if (body.rootMotions) return true;
  const isHeld = body.grounded || body.swimming || body.climbing || Steered.jump[slot] === 1;
  return !isHeld && (space.terrain !== undefined || statics.has(chunkOf(body)));
}

/** Steered entities that no player is near stop moving, and so cost nothing. A walk always goes on to its end. */
export function updateSleep(sim: Simulation): void {
  if (sim.tick % CHECK_PERIOD_TICKS !== 0) return;
  const { Identity, Transform, Steered } = sim.components;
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
    Steered.sleeps[slot] = sleeps && (Steered.sleeps[slot] === 1 || !isUnderWay(sim, slot)) ? 1 : 0;
  }
}
