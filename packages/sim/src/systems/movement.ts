import { type Gait, gaitOf, GAITS, type MoveInput, stepBody } from '@portalspace/physics';
import { Not, query } from 'bitecs';
import type { Simulation } from '../simulation.ts';

/** Copies a body's position to where replication and history read it. */
export function publishBody(
  { components: { Mover, Transform } }: Simulation,
  slot: number,
  heading: number,
  gait: Gait,
): void {
  const body = Mover.body[slot];
  Transform.x[slot] = body.x;
  Transform.y[slot] = body.y;
  Transform.z[slot] = body.z;
  Transform.cell[slot] = body.cell;
  Transform.heading[slot] = heading - 360 * Math.floor(heading / 360);
  Transform.gait[slot] = GAITS.indexOf(gait);
}

export function moveEntity(sim: Simulation, slot: number, move: MoveInput): void {
  const body = sim.components.Mover.body[slot];
  stepBody(body, move, sim.space);
  publishBody(sim, slot, move.heading, gaitOf(body, move));
}

/** A spawned entity that has never been steered stays exactly where it was put, even in the air. */
export function moveSteered(sim: Simulation): void {
  const { Steered, Asleep, Removed } = sim.components;
  const slots = query(sim.ecs, [Steered, Not(Asleep), Not(Removed)]);
  for (let i = 0; i < slots.length; i++) moveEntity(sim, slots[i], Steered.move[slots[i]]!);
}
