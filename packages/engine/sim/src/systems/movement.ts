import { boardDeckBelow, facingOf, type Gait, GAITS, type MoveInput, walker } from '@portalspace/mover';
import { Not, query } from 'bitecs';
import { shoveBodies } from '../bodies/shoves.ts';
import type { Simulation } from '../simulation.ts';

/** One that stands still has only to notice a door that swings into it, or ground that has changed. */
const RESTING_PERIOD_TICKS = 8;
const GAIT_CODES = Object.fromEntries(GAITS.map((gait, code) => [gait, code]));

const compass = (heading: number): number => heading - 360 * Math.floor(heading / 360);

/** Copies a body's position to where replication and history read it. */
export function publishBody(
  { tick, components: { Mover, Transform } }: Simulation,
  slot: number,
  heading: number,
  gait: Gait,
): void {
  const body = Mover.body[slot];
  Transform.x[slot] = body.x;
  Transform.y[slot] = body.y;
  Transform.z[slot] = body.z;
  Transform.cell[slot] = body.cell;
  Transform.heading[slot] = compass(heading);
  Transform.gait[slot] = GAIT_CODES[gait];
  Transform.publishedTick[slot] = tick;
}

/** Call when a body may have boarded a deck. */
function listRider({ decks: { riders }, components: { Mover, Identity } }: Simulation, slot: number): void {
  const { deck } = Mover.body[slot];
  if (deck !== 0) riders.set(deck, (riders.get(deck) ?? new Set<number>()).add(Identity.id[slot]));
}

export function moveEntity(sim: Simulation, slot: number, move: MoveInput): void {
  const body = sim.components.Mover.body[slot];
  walker.step(body, move, sim.space);
  if (body.deck !== 0) listRider(sim, slot);
  publishBody(sim, slot, facingOf(body, move), walker.gaitOf(body, move));
  if (sim.physics.bodies.size > 0) shoveBodies(sim, slot, move);
}

export const isIdle = ({ forward, strafe, jump, dive }: MoveInput): boolean =>
  forward === 0 && strafe === 0 && !jump && !dive;

function isResting({ components: { Mover, Transform } }: Simulation, slot: number, move: MoveInput): boolean {
  const { grounded, vx, vy, vz } = Mover.body[slot];
  return (
    Transform.gait[slot] === GAIT_CODES.idle &&
    isIdle(move) &&
    Transform.heading[slot] === compass(move.heading) &&
    grounded &&
    vx === 0 &&
    vy === 0 &&
    vz === 0
  );
}

/** A spawned entity that has never been steered stays exactly where it was put, even in the air. */
export function moveSteered(sim: Simulation): void {
  const { Steered, Asleep, Removed } = sim.components;
  const slots = query(sim.ecs, [Steered, Not(Asleep), Not(Removed)]);
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i];
    const move = Steered.move[slot]!;
    if (!isResting(sim, slot, move) || (sim.tick + slot) % RESTING_PERIOD_TICKS === 0) moveEntity(sim, slot, move);
  }
}

export function boardAtOnce(sim: Simulation, slot: number): void {
  boardDeckBelow(sim.components.Mover.body[slot], sim.space);
  listRider(sim, slot);
}
