import {
  createBody,
  gaitOf,
  isSteady,
  type MoveInput,
  stepBody,
  stepHindered,
  strollBody,
  TICK_SECONDS,
} from '@portalspace/mover';
import { shoveBodies } from '../bodies/shoves.ts';
import { createMove, readMove } from '../moves.ts';
import type { Simulation } from '../simulation.ts';
import { codeOfGait, compass, isIdle, moveEntity } from './movement.ts';

/** One that stands still has only to notice a door that swings into it, or ground that has changed. */
const RESTING_PERIOD_TICKS = 8;
/** Over one long stride: a slope of about 20°. Anything steeper is climbed tick by tick. */
const CLEAR_RISE_METERS_MAX = 0.1;
const IDLE = codeOfGait('idle');

const held = createMove();
/** Steady bodies differ only in place and speed, so this one takes the step for each. */
const standIn = Object.assign(createBody({ x: 0, y: 0, z: 0, cell: 0 }), { grounded: true });
/** The slots of those for whom it has, in this tick. */
let strollers = new Int32Array();

function isResting({ components: { Mover, Transform } }: Simulation, slot: number, move: MoveInput): boolean {
  if (!isIdle(move) || Transform.gait[slot] !== IDLE || Transform.heading[slot] !== compass(move.heading)) return false;
  if (Mover.steadySpeed[slot] !== 0) return Mover.vx[slot] === 0 && Mover.vy[slot] === 0;
  const { grounded, vx, vy, vz, rootMotions } = Mover.body[slot];
  return grounded && vx === 0 && vy === 0 && vz === 0 && !rootMotions;
}

/** Has the stand-in take so many ticks of an entity's move, if nothing hinders it. */
function tryStroll(sim: Simulation, slot: number, move: MoveInput, ticks: number): boolean {
  const { Mover, Transform } = sim.components;
  standIn.speed = Mover.steadySpeed[slot];
  standIn.x = Transform.x[slot];
  standIn.y = Transform.y[slot];
  standIn.z = Transform.z[slot];
  standIn.cell = Transform.cell[slot];
  return standIn.speed !== 0 && strollBody(standIn, move, sim.space, ticks);
}

function adoptMotion({ components: { Mover, Transform } }: Simulation, slot: number, move: MoveInput): void {
  Mover.vx[slot] = standIn.vx;
  Mover.vy[slot] = standIn.vy;
  Transform.heading[slot] = compass(move.heading);
  Transform.gait[slot] = codeOfGait(gaitOf(standIn, move));
}

/** Takes an unhindered step from the typed arrays alone. The entity's own body has yet to `catchUp`. */
function strollAhead(sim: Simulation, slot: number, move: MoveInput): boolean {
  if (!tryStroll(sim, slot, move, 1)) return false;
  const { Steered, Transform } = sim.components;
  adoptMotion(sim, slot, move);
  Steered.rests[slot] = 0;
  Transform.x[slot] = standIn.x;
  Transform.y[slot] = standIn.y;
  Transform.z[slot] = standIn.z;
  Transform.cell[slot] = standIn.cell;
  Transform.publishedTick[slot] = sim.tick;
  return true;
}

/**
 * For an entity that will keep its move for some ticks, this one included. If a look at where they end finds easy
 * ground and nothing in the way, they are taken with no further look. Whatever else moves the entity ends that.
 */
export function clearWayAhead(sim: Simulation, slot: number, move: MoveInput, ticks: number): void {
  const { Steered, Transform } = sim.components;
  if (!tryStroll(sim, slot, move, ticks) || standIn.cell !== Transform.cell[slot]) return;
  const rise = standIn.z - Transform.z[slot];
  if (Math.abs(rise) > CLEAR_RISE_METERS_MAX) return;
  Steered.clearTicks[slot] = ticks;
  Steered.riseMeters[slot] = rise / ticks;
  adoptMotion(sim, slot, move);
}

function keepOn({ tick, components: { Mover, Steered, Transform } }: Simulation, slot: number): void {
  Steered.clearTicks[slot]--;
  Transform.x[slot] += Mover.vx[slot] * TICK_SECONDS;
  Transform.y[slot] += Mover.vy[slot] * TICK_SECONDS;
  Transform.z[slot] += Steered.riseMeters[slot];
  Transform.publishedTick[slot] = tick;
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
  // One that is known to be steady has tried to stroll already.
  moveEntity(sim, slot, move, Mover.steadySpeed[slot] === 0 ? stepBody : stepHindered);
  if (isSteady(body)) Mover.steadySpeed[slot] = body.speed;
}

/** No step here depends on another, since walking solids have been lifted out of the world. */
export function moveSteered(sim: Simulation): void {
  const { slotsUsed, tick } = sim;
  const { isOn, sleeps, rests, clearTicks } = sim.components.Steered;
  if (strollers.length < isOn.length) strollers = new Int32Array(isOn.length);
  let count = 0;
  for (let slot = 0; slot < slotsUsed; slot++) {
    const isDue = (tick + slot) % RESTING_PERIOD_TICKS === 0;
    if (isOn[slot] === 0 || sleeps[slot] === 1 || (rests[slot] === 1 && !isDue)) continue;
    if (clearTicks[slot] > 0) {
      keepOn(sim, slot);
      strollers[count++] = slot;
      continue;
    }
    const move = readMove(sim, slot, held);
    if (!isDue && isResting(sim, slot, move)) rests[slot] = 1;
    else if (strollAhead(sim, slot, move)) strollers[count++] = slot;
    else stepInFull(sim, slot, move);
  }
  catchUp(sim, count);
  if (sim.physics.bodies.size === 0) return;
  for (let i = 0; i < count; i++) shoveBodies(sim, strollers[i], readMove(sim, strollers[i], held));
}
