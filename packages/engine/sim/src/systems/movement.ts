import { boardDeckBelow, facingOf, type Gait, GAITS, gaitOf, type MoveInput, stepBody } from '@portalspace/mover';
import { shoveBodies } from '../bodies/shoves.ts';
import { unsettle } from '../moves.ts';
import type { Simulation } from '../simulation.ts';

/** As `Transform.gait` has it. For so few, this is quicker than a map or `indexOf`. */
export function codeOfGait(gait: Gait): number {
  let code = 0;
  while (code < GAITS.length && GAITS[code] !== gait) code++;
  return code;
}

export const compass = (heading: number): number => heading - 360 * Math.floor(heading / 360);

/** Copies a body's position to where replication and history read it. */
export function publishBody(sim: Simulation, slot: number, heading: number, gait: Gait): void {
  const { Mover, Transform } = sim.components;
  const body = Mover.body[slot];
  unsettle(sim, slot);
  Mover.vx[slot] = body.vx;
  Mover.vy[slot] = body.vy;
  Transform.x[slot] = body.x;
  Transform.y[slot] = body.y;
  Transform.z[slot] = body.z;
  Transform.cell[slot] = body.cell;
  Transform.heading[slot] = compass(heading);
  Transform.gait[slot] = codeOfGait(gait);
  Transform.publishedTick[slot] = sim.tick;
}

/** Call when a body may have boarded a deck. */
function listRider({ decks: { riders }, components: { Mover, Identity } }: Simulation, slot: number): void {
  const { deck } = Mover.body[slot];
  if (deck !== 0) riders.set(deck, (riders.get(deck) ?? new Set<number>()).add(Identity.id[slot]));
}

export function moveEntity(sim: Simulation, slot: number, move: MoveInput, step = stepBody): void {
  const body = sim.components.Mover.body[slot];
  step(body, move, sim.space);
  if (body.deck !== 0) listRider(sim, slot);
  publishBody(sim, slot, facingOf(body, move), gaitOf(body, move));
  if (sim.physics.bodies.size > 0) shoveBodies(sim, slot, move);
}

export const isIdle = ({ forward, strafe, jump, dive }: MoveInput): boolean =>
  forward === 0 && strafe === 0 && !jump && !dive;

export function boardAtOnce(sim: Simulation, slot: number): void {
  boardDeckBelow(sim.components.Mover.body[slot], sim.space);
  listRider(sim, slot);
}
