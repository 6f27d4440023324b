import { type Body, type MoveInput, paceOf, sweepSphere, TICK_SECONDS } from '@portalspace/mover';
import { clamp, cosDegrees, headingOf, lerp, type Point, sinDegrees, turnBetween } from '@portalspace/space';
import type { WalkOutcome } from '../commands.ts';
import { createMove, holdMove, readMove } from '../moves.ts';
import type { Simulation } from '../simulation.ts';
import { sharesSpace, spaceOf } from '../spaces.ts';
import type { Walk } from '../walk-state.ts';
import { endWalk, legMeters, restartCheck } from '../walks.ts';
import { avoidOthers, course, indexCrowd } from './crowd.ts';
import { clearWayAhead } from './steered.ts';

/** A corner may lie a little nearer to a wall than a body can go, so this near counts as on it. */
const ON_CORNER_METERS = 0.25;
/** One that the crowd has pushed this wide of a corner may still turn there. */
const BY_CORNER_METERS = 1.2;
/** A walker that stalls this near to the end has come as near as a body can. */
const BY_END_METERS = 0.7;
/** However hard it is pushed, a walker keeps this share of its pace, so no crowd can lock up or be held up for good. */
const SQUEEZING_SHARE = 0.2;
/** Looking around is the dearest part of a walk, so walkers take turns. */
const LOOK_TICKS = 2;
/** One who strolls straight on, at no more than this many metres a second, sees as much by looking half as often. */
const STROLL_PACE = 2.4;
/** One who finds its end taken edges on for a moment, so that latecomers gather round and form no queue. */
const TAKEN_LOOKS_MAX = 3;
/** How much of a new push is felt at once. */
const PUSH_RESPONSE = 0.6;
const TURN_DEGREES_PER_TICK = 24;

/** A walker that makes less than this share of its pace over so many ticks has stalled, and asks for another path. */
const STALLED_SHARE = 0.06;
const CHECK_TICKS = 30;
/** One that keeps moving and gets no nearer squeezes past others after so many checks, and after these has stalled too. */
const IDLE_CHECKS_POLITE = 2;
const IDLE_CHECKS_MAX = 5;
/** It gives up at this many stalls. They are forgotten once it has gone on for a while, and got this much nearer. */
const STALLS_MAX = 5;
const STALL_MEMORY_TICKS = 300;
const STALL_MEMORY_METERS = 1;
/** If a new path was no help, it is caught on something too fine for the navmesh, and steps aside before it asks again. */
const DODGE_TICKS = 12;
const DODGE_SHARE = 0.6;

/** A path is renewed once its target has moved half a metre and a fifth of what is left, but not more often than this. */
const RENEW_TICKS = 10;
const RENEW_METERS = 0.5;
const RENEW_SHARE = 0.2;
/** On the last leg a walker heads straight for a target that has moved no further than this. */
const PURSUIT_METERS = 3;
const WAIST_METERS = 0.9;
/** No entity has this slot. */
const NOBODY = 0;

/** From the walker to what it is heading for. */
const aim = { x: 0.5, y: 0.5, z: 0.5, levelMeters: 0.5 };

const chosen = createMove();

function aimAt(body: Body, x: number, y: number, z: number): void {
  aim.x = x - body.x;
  aim.y = y - body.y;
  aim.z = z - body.z;
  aim.levelMeters = Math.sqrt(aim.x * aim.x + aim.y * aim.y);
}

function metersBetween(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

/** Whether the walker is on the corner that it aims at, or past the line that halves the turn there. */
function hasTurned({ corners, next }: Walk): boolean {
  if (aim.levelMeters > BY_CORNER_METERS || Math.abs(aim.z) > BY_CORNER_METERS) return false;
  if (aim.levelMeters < ON_CORNER_METERS) return true;
  let before = 0;
  for (let from = next - 3; from <= next; from += 3) {
    const ahead = aim.x * (corners[from + 3] - corners[from]) + aim.y * (corners[from + 4] - corners[from + 1]);
    before += ahead / legMeters(corners, from);
  }
  return before < 0;
}

function aimAlongPath(walk: Walk, body: Body): void {
  const { corners } = walk;
  for (;;) {
    aimAt(body, corners[walk.next], corners[walk.next + 1], corners[walk.next + 2]);
    if (walk.next === corners.length - 3 || !hasTurned(walk)) break;
    walk.metersBeyond -= legMeters(corners, walk.next);
    walk.next += 3;
  }
  // The navmesh knows heights only roughly, so just what is more than a step counts.
  course.metersLeft = aim.levelMeters + Math.max(0, Math.abs(aim.z) - BY_CORNER_METERS) + walk.metersBeyond;
}

function isInSight(sim: Simulation, body: Body, target: Body): boolean {
  if (!sharesSpace(spaceOf(sim, body), spaceOf(sim, target))) return false;
  const from = { x: body.x, y: body.y, z: body.z + WAIST_METERS, cell: body.cell };
  return sweepSphere(sim.space, from, { x: target.x, y: target.y, z: target.z + WAIST_METERS }, 0).fraction === 1;
}

/** Keeps up with a target that moves. Returns whether the walker has reached it. */
function pursue(sim: Simulation, walk: Walk, body: Body, target: Body): boolean {
  const moved = metersBetween(target, walk.goal);
  if (moved === 0) return course.metersLeft <= Math.max(walk.within, ON_CORNER_METERS);
  const isAtEnd = course.metersLeft <= ON_CORNER_METERS;
  const isOutdated = isAtEnd || moved > Math.max(RENEW_METERS, RENEW_SHARE * course.metersLeft);
  if (isOutdated && sim.tick - walk.pathTick >= RENEW_TICKS) walk.wantsPath = true;
  if (walk.next === walk.corners.length - 3 && moved < PURSUIT_METERS) {
    aimAt(body, target.x, target.y, target.z);
    course.metersLeft = aim.levelMeters;
  }
  return metersBetween(body, target) <= Math.max(walk.within, ON_CORNER_METERS) && isInSight(sim, body, target);
}

function checkProgress(sim: Simulation, walk: Walk, body: Body): WalkOutcome | undefined {
  if (sim.tick - walk.checkTick < CHECK_TICKS) return undefined;
  const east = body.x - walk.checkX;
  const north = body.y - walk.checkY;
  restartCheck(sim, walk);
  const expected = body.frozen ? 0 : STALLED_SHARE * course.pace * CHECK_TICKS * TICK_SECONDS;
  if (walk.wantsPath || expected === 0) return undefined;
  const isNearer = course.metersLeft <= walk.leastMeters - expected;
  if (isNearer) walk.leastMeters = course.metersLeft;
  walk.idleChecks = isNearer ? 0 : walk.idleChecks + 1;
  if (east * east + north * north >= expected * expected && walk.idleChecks < IDLE_CHECKS_MAX) return undefined;
  if (course.metersLeft < BY_END_METERS) return 'arrived';
  const hasGoneOn = sim.tick - walk.stallTick > STALL_MEMORY_TICKS;
  if (hasGoneOn && course.metersLeft < walk.stallMeters - STALL_MEMORY_METERS) walk.stalls = 0;
  if (walk.stalls++ === 0) walk.stallMeters = course.metersLeft;
  walk.stallTick = sim.tick;
  if (walk.stalls === 1) walk.wantsPath = true;
  else walk.dodgeTicks = DODGE_TICKS;
  walk.steerTick = sim.tick;
  return walk.stalls >= STALLS_MAX ? 'unreachable' : undefined;
}

function feelPush(walk: Walk): void {
  if (walk.idleChecks >= IDLE_CHECKS_POLITE) course.pushEast = course.pushNorth = 0;
  const { east, north, pushEast, pushNorth } = course;
  walk.pushAhead = lerp(walk.pushAhead, pushEast * east + pushNorth * north, PUSH_RESPONSE);
  walk.pushRight = lerp(walk.pushRight, pushEast * north - pushNorth * east, PUSH_RESPONSE);
}

/** Turns the `aim` and the pushes of others into `move`. Returns whether the walker now faces its way. */
function chooseMove(walk: Walk, move: MoveInput): boolean {
  const { east, north } = course;
  const ahead = clamp(1 + walk.pushAhead, SQUEEZING_SHARE, 1);
  const right = clamp(walk.pushRight, -1, 1);
  const turn = turnBetween(move.heading, headingOf(ahead * east + right * north, ahead * north - right * east));
  const turned = clamp(turn, -TURN_DEGREES_PER_TICK, TURN_DEGREES_PER_TICK);
  const share = Math.min(1, Math.sqrt(ahead * ahead + right * right), aim.levelMeters / (course.pace * TICK_SECONDS));
  move.heading += turned;
  // Until it faces the way, it sidesteps. To go back, it first turns on the spot.
  if (turn === turned) move.forward = share;
  else if (Math.abs(turn - turned) < 90) {
    move.forward = share * cosDegrees(turn - turned);
    move.strafe = share * sinDegrees(turn - turned);
  }
  return turn === turned;
}

/** With no corner and no end near, a walker who faces its way has nothing to decide until it next looks around. */
function coast({ tick }: Simulation, walk: Walk): void {
  const period = course.pace <= STROLL_PACE && typeof walk.to !== 'number' ? 2 * LOOK_TICKS : LOOK_TICKS;
  const meters = course.pace * period * TICK_SECONDS;
  if (aim.levelMeters > BY_CORNER_METERS + meters && course.metersLeft > walk.within + meters)
    walk.steerTick = tick + period - ((tick + walk.slot) % period);
}

/** To one side and a little back; the next time, to the other side. */
function dodge(walk: Walk, move: MoveInput): void {
  move.strafe = walk.stalls % 2 === 0 ? DODGE_SHARE : -DODGE_SHARE;
  move.forward = -DODGE_SHARE / 2;
  walk.wantsPath = --walk.dodgeTicks === 0;
}

/** Changes `move` to the walker's for this tick, or says why the walk is over. */
function steerWalker(sim: Simulation, walk: Walk, move: MoveInput): WalkOutcome | undefined {
  const body = sim.components.Mover.body[walk.slot];
  move.forward = move.strafe = 0;
  const targetSlot = typeof walk.to === 'number' ? sim.slots.get(walk.to) : NOBODY;
  if (targetSlot === undefined) return 'unreachable';
  if (walk.corners.length === 0) return undefined;
  if (walk.dodgeTicks > 0) {
    dodge(walk, move);
    return undefined;
  }
  aimAlongPath(walk, body);
  const hasArrived =
    targetSlot === NOBODY
      ? course.metersLeft <= Math.max(walk.within, ON_CORNER_METERS)
      : pursue(sim, walk, body, sim.components.Mover.body[targetSlot]);
  if (hasArrived) return 'arrived';
  course.pace = paceOf(body, move.run);
  if (aim.levelMeters > 0 && course.pace > 0) {
    course.east = aim.x / aim.levelMeters;
    course.north = aim.y / aim.levelMeters;
    if ((sim.tick + walk.slot) % LOOK_TICKS === 0) {
      avoidOthers(sim, walk, targetSlot);
      if (course.isEndTaken && !walk.wantsPath && ++walk.takenLooks >= TAKEN_LOOKS_MAX) return 'arrived';
      feelPush(walk);
    }
    if (chooseMove(walk, move)) coast(sim, walk);
  }
  return checkProgress(sim, walk, body);
}

/** Walkers only choose a direction, and the one mover takes it. So a wrong path can stall one, but never take it through a wall. */
export function steerWalkers(sim: Simulation): void {
  if (sim.walkers.walking.size === 0) return;
  indexCrowd(sim);
  for (const walk of sim.walkers.walking.values()) {
    if (sim.tick < walk.steerTick) continue;
    const outcome = steerWalker(sim, walk, readMove(sim, walk.slot, chosen));
    if (outcome) endWalk(sim, walk.id, outcome);
    else holdMove(sim, walk.slot, chosen);
    if (!outcome && walk.steerTick > sim.tick + 1) clearWayAhead(sim, walk.slot, chosen, walk.steerTick - sim.tick);
  }
}
