import type { Point } from '@portalspace/space';
import type { WalkCommand, WalkOutcome } from './commands.ts';
import { standStill, unsettle } from './moves.ts';
import type { Simulation } from './simulation.ts';
import { publishBody } from './systems/movement.ts';
import type { Walk, Walkers } from './walk-state.ts';

function endOf({ corners }: Walk): Point | undefined {
  const last = corners.length - 3;
  return last >= 0 ? { x: corners[last], y: corners[last + 1], z: corners[last + 2] } : undefined;
}

export function legMeters(corners: number[], from: number): number {
  const east = corners[from + 3] - corners[from];
  const north = corners[from + 4] - corners[from + 1];
  const up = corners[from + 5] - corners[from + 2];
  return Math.sqrt(east * east + north * north + up * up);
}

/** Ends the entity's walk, if it is on one. It stays steered, to stand still, so that it can fall and be shoved. */
export function endWalk(sim: Simulation, id: number, outcome: WalkOutcome): void {
  const walk = sim.walkers.walking.get(id);
  if (!walk) return;
  const { slot } = walk;
  const { Mover, Transform } = sim.components;
  sim.walkers.walking.delete(id);
  sim.walkers.resting.set(id, { slot, arrivedAt: outcome === 'arrived' ? endOf(walk) : undefined });
  standStill(sim, slot);
  const body = Mover.body[slot];
  body.vx = body.driftX;
  body.vy = body.driftY;
  body.speed = 1;
  publishBody(sim, slot, Transform.heading[slot], 'idle');
  sim.changes.push({ type: 'walked', id, walk: walk.number, outcome });
}

export function forgetWalker(sim: Simulation, id: number): void {
  const { walking, resting } = sim.walkers;
  if (walking.size > 0) endWalk(sim, id, 'interrupted');
  if (resting.size > 0) resting.delete(id);
}

function startWalk(sim: Simulation, slot: number, command: Extract<WalkCommand, { type: 'walk' }>): void {
  const { id, walk, to, within, run, speed } = command;
  const { Steered, Mover } = sim.components;
  const { x, y, z } = Mover.body[slot];
  forgetWalker(sim, id);
  Mover.body[slot].speed = speed;
  standStill(sim, slot, run);
  unsettle(sim, slot);
  Steered.sleeps[slot] = 0;
  sim.walkers.walking.set(id, {
    id,
    slot,
    steerTick: 0,
    wantsPath: true,
    number: walk,
    to,
    within,
    corners: [],
    goal: { x, y, z },
    pathTick: sim.tick,
    next: 0,
    metersBeyond: 0,
    pushAhead: 0,
    pushRight: 0,
    takenLooks: 0,
    checkX: x,
    checkY: y,
    checkTick: sim.tick,
    leastMeters: Infinity,
    idleChecks: 0,
    stallMeters: Infinity,
    stalls: 0,
    stallTick: sim.tick,
    dodgeTicks: 0,
  });
}

export function restartCheck({ tick, components }: Simulation, walk: Walk): void {
  walk.checkX = components.Transform.x[walk.slot];
  walk.checkY = components.Transform.y[walk.slot];
  walk.checkTick = tick;
}

function takePath(sim: Simulation, walk: Walk, { corners, goal }: Extract<WalkCommand, { type: 'path' }>): void {
  // A target that keeps moving must not put off the check for ever, so only a wait for a path does.
  if (walk.corners.length === 0 || walk.stallTick > walk.pathTick) restartCheck(sim, walk);
  if (goal.x !== walk.goal.x || goal.y !== walk.goal.y) walk.stallMeters = Infinity;
  walk.leastMeters = Infinity;
  walk.idleChecks = walk.steerTick = 0;
  walk.wantsPath = false;
  walk.corners = corners;
  walk.goal = goal;
  walk.pathTick = sim.tick;
  walk.next = Math.min(3, corners.length - 3);
  walk.metersBeyond = 0;
  for (let from = walk.next; from < corners.length - 3; from += 3) walk.metersBeyond += legMeters(corners, from);
}

export function applyWalkCommand(sim: Simulation, slot: number, command: WalkCommand): void {
  if (command.type === 'walk') return startWalk(sim, slot, command);
  const walk = sim.walkers.walking.get(command.id);
  if (walk?.number !== command.walk) return;
  if (command.type === 'path') takePath(sim, walk, command);
  else endWalk(sim, command.id, command.outcome);
}

/** For the state hash. Where a walk leads shows in its corners. */
export function* numbersOfWalkers({ walking, resting }: Walkers): Generator<number> {
  for (const walk of walking.values()) {
    yield* Object.values(walk)
      .filter((value) => typeof value !== 'object')
      .map(Number);
    yield* walk.corners;
  }
  yield* resting.keys();
}
