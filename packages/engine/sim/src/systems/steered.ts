import { createBody, gaitOf, GAITS, isSteady, type MoveInput, strollBody } from '@portalspace/mover';
import { shoveBodies } from '../bodies/shoves.ts';
import { createMove, readMove } from '../moves.ts';
import type { Simulation } from '../simulation.ts';
import { compass, isIdle, moveEntity, publishBody } from './movement.ts';

/** One that stands still has only to notice a door that swings into it, or ground that has changed. */
const RESTING_PERIOD_TICKS = 8;
const IDLE = GAITS.indexOf('idle');

const held = createMove();
/** Steady bodies differ only in place and speed, so this one takes the step for each. */
const standIn = Object.assign(createBody({ x: 0, y: 0, z: 0, cell: 0 }), { grounded: true });
/** The slots of those for whom it has, in this tick. */
let strollers = new Int32Array();

function isResting({ components: { Mover, Transform } }: Simulation, slot: number, move: MoveInput): boolean {
  if (!isIdle(move) || Transform.gait[slot] !== IDLE || Transform.heading[slot] !== compass(move.heading)) return false;
  if (Mover.steadySpeed[slot] !== 0) return Mover.vx[slot] === 0 && Mover.vy[slot] === 0;
  const { grounded, vx, vy, vz } = Mover.body[slot];
  return grounded && vx === 0 && vy === 0 && vz === 0;
}

/** Takes an unhindered step from the typed arrays alone. The entity's own body has yet to `catchUp`. */
function strollAhead(sim: Simulation, slot: number, move: MoveInput): boolean {
  const { Mover, Transform } = sim.components;
  const speed = Mover.steadySpeed[slot];
  if (speed === 0) return false;
  standIn.x = Transform.x[slot];
  standIn.y = Transform.y[slot];
  standIn.z = Transform.z[slot];
  standIn.cell = Transform.cell[slot];
  standIn.speed = speed;
  if (!strollBody(standIn, move, sim.space)) return false;
  publishBody(sim, slot, move.heading, gaitOf(standIn, move), standIn);
  Mover.steadySpeed[slot] = speed;
  return true;
}

/** Bodies lie scattered in memory. In a loop this short the processor fetches many at once, rather than waiting for each. */
function catchUp({ components: { Mover, Transform } }: Simulation, count: number): void {
  const { body: bodies, vx, vy } = Mover;
  const { x, y, z, cell } = Transform;
  for (let i = 0; i < count; i++) {
    const slot = strollers[i];
    const body = bodies[slot];
    body.x = x[slot];
    body.y = y[slot];
    body.z = z[slot];
    body.cell = cell[slot];
    body.vx = vx[slot];
    body.vy = vy[slot];
  }
}

function stepInFull(sim: Simulation, slot: number, move: MoveInput): void {
  const { Mover } = sim.components;
  const body = Mover.body[slot];
  moveEntity(sim, slot, move);
  if (isSteady(body)) Mover.steadySpeed[slot] = body.speed;
}

/** No step here depends on another, since walking solids have been lifted out of the world. */
export function moveSteered(sim: Simulation): void {
  const { stepOrder, tick } = sim;
  const { isOn, sleeps, rests } = sim.components.Steered;
  if (strollers.length < isOn.length) strollers = new Int32Array(isOn.length);
  let count = 0;
  for (let i = 0; i < stepOrder.length; i++) {
    const slot = stepOrder[i];
    const isDue = (tick + slot) % RESTING_PERIOD_TICKS === 0;
    if (isOn[slot] === 0 || sleeps[slot] === 1 || (rests[slot] === 1 && !isDue)) continue;
    const move = readMove(sim, slot, held);
    if (!isDue && isResting(sim, slot, move)) rests[slot] = 1;
    else if (strollAhead(sim, slot, move)) strollers[count++] = slot;
    else stepInFull(sim, slot, move);
  }
  catchUp(sim, count);
  if (sim.physics.bodies.size === 0) return;
  for (let i = 0; i < count; i++) shoveBodies(sim, strollers[i], readMove(sim, strollers[i], held));
}
