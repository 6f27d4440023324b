import { TICK_SECONDS } from '@portalspace/mover';
import { clamp, type Point } from '@portalspace/space';
import type { Components } from '../components.ts';
import { playerSlots } from '../entities.ts';
import type { Simulation } from '../simulation.ts';
import { sharesSpace, spaceOfEntity } from '../spaces.ts';
import type { Walk } from '../walk-state.ts';

/** How far a walker looks, and the side of a square of the grid. */
const SIGHT_METERS = 3;
/** Between centres: two bodies, and a little air. */
const CLEARANCE_METERS = 1.05;
/** Anyone further above or below is on another floor. */
const FLOOR_METERS = 1.5;
const FORESIGHT_SECONDS = 1.2;
/** In a throng, the others go unnoticed. */
const NOTICED_MAX = 16;
const SCANNED_MAX = 96;
/** How hard a walker is pushed by one that it stands inside, and by one that it is about to, as shares of its pace. */
const OVERLAP_PUSH = 5;
const APPROACH_PUSH = 2;
const DEAD_AHEAD_METERS = 0.05;

/** The grid wraps around after this many squares. Those who share one by chance cost only a test of distance. */
const WRAP = 128;
/** The walker's own square comes first. */
const EAST = [0, 1, -1, 0, 0, 1, 1, -1, -1];
const NORTH = [0, 0, 0, 1, -1, 1, -1, 1, -1];

// Everyone to be avoided, as lists of slots. Filled afresh each tick, so worlds can share it.
const firstInSquare = new Int32Array(WRAP * WRAP);
let nextInSquare = new Int32Array();

const along = (meters: number): number => Math.floor(meters / SIGHT_METERS) & (WRAP - 1);

/** Call before `avoidOthers`. Players come last, which puts them first in their squares. */
export function indexCrowd(sim: Simulation): void {
  const { x, y } = sim.components.Transform;
  if (nextInSquare.length < x.length) nextInSquare = new Int32Array(x.length);
  firstInSquare.fill(-1);
  function add(slot: number): void {
    const square = along(x[slot]) * WRAP + along(y[slot]);
    nextInSquare[slot] = firstInSquare[square];
    firstInSquare[square] = slot;
  }
  for (const { slot } of sim.walkers.resting.values()) add(slot);
  for (const { slot } of sim.walkers.walking.values()) add(slot);
  // The order of a query depends on when it was run, and the order of a sum decides its last bits.
  for (const slot of Int32Array.from(playerSlots(sim)).sort()) add(slot);
}

/** The caller fills in the way that a walker means to go. `avoidOthers` fills in the rest. */
export const course = {
  /** Of unit length. */
  east: 0.5,
  north: 0.5,
  /** Metres a second. */
  pace: 0.5,
  metersLeft: 0.5,
  /** As shares of the pace. */
  pushEast: 0.5,
  pushNorth: 0.5,
  /** Whether it has come up against someone who stands at the end of its path, or who stopped short of it likewise. */
  isEndTaken: false,
};

/** From the walker to the other. */
const offset = { x: 0.5, y: 0.5, meters: 0.5 };

function keepApart(slot: number, other: number): void {
  const push = OVERLAP_PUSH * (1 - offset.meters / CLEARANCE_METERS);
  if (offset.meters > DEAD_AHEAD_METERS) {
    course.pushEast -= (push * offset.x) / offset.meters;
    course.pushNorth -= (push * offset.y) / offset.meters;
    return;
  }
  const side = slot < other ? push : -push;
  course.pushEast += side * course.north;
  course.pushNorth -= side * course.east;
}

/** Steers away from where the other will be when the two are nearest. Two that meet head on both keep to the right. */
function giveWay({ Mover }: Components, other: number): void {
  const vx = Mover.vx[other] - course.east * course.pace;
  const vy = Mover.vy[other] - course.north * course.pace;
  const seconds = -(offset.x * vx + offset.y * vy) / (vx * vx + vy * vy);
  if (!(seconds > TICK_SECONDS && seconds < FORESIGHT_SECONDS && seconds * course.pace < course.metersLeft)) return;
  const missX = offset.x + vx * seconds;
  const missY = offset.y + vy * seconds;
  const miss = Math.sqrt(missX * missX + missY * missY);
  if (miss >= CLEARANCE_METERS) return;
  const push = APPROACH_PUSH * (1 - miss / CLEARANCE_METERS) * (1 - seconds / FORESIGHT_SECONDS);
  course.pushEast += push * (miss > DEAD_AHEAD_METERS ? -missX / miss : course.north);
  course.pushNorth += push * (miss > DEAD_AHEAD_METERS ? -missY / miss : -course.east);
}

function isByEnd({ corners }: Walk, { x, y }: Point): boolean {
  const east = corners[corners.length - 3] - x;
  const north = corners[corners.length - 2] - y;
  return east * east + north * north < CLEARANCE_METERS * CLEARANCE_METERS;
}

function standsAtEnd(sim: Simulation, walk: Walk, other: number): boolean {
  const { Identity, Mover } = sim.components;
  if (Mover.vx[other] !== 0 || Mover.vy[other] !== 0 || walk.next < walk.corners.length - 3) return false;
  const id = Identity.id[other];
  if (sim.walkers.walking.has(id)) return false;
  const arrivedAt = sim.walkers.resting.get(id)?.arrivedAt;
  return isByEnd(walk, Mover.body[other]) || (arrivedAt !== undefined && isByEnd(walk, arrivedAt));
}

/** Sums how those around a walker push it off its `course`. The entity that it follows, in `targetSlot`, does not. */
export function avoidOthers(sim: Simulation, walk: Walk, targetSlot: number): void {
  const { slot } = walk;
  const { Transform } = sim.components;
  const { x: xs, y: ys, z: zs, cell: cells } = Transform;
  const x = xs[slot];
  const y = ys[slot];
  const z = zs[slot];
  const column = along(x);
  const row = along(y);
  let scanned = 0;
  let noticed = 0;
  course.pushEast = course.pushNorth = 0;
  course.isEndTaken = false;
  for (let i = 0; i < EAST.length; i++) {
    const square = ((column + EAST[i]) & (WRAP - 1)) * WRAP + ((row + NORTH[i]) & (WRAP - 1));
    for (let other = firstInSquare[square]; other >= 0 && scanned++ < SCANNED_MAX; other = nextInSquare[other]) {
      offset.x = xs[other] - x;
      offset.y = ys[other] - y;
      const squared = offset.x * offset.x + offset.y * offset.y;
      if (squared > SIGHT_METERS * SIGHT_METERS || other === slot || other === targetSlot) continue;
      if (Math.abs(zs[other] - z) > FLOOR_METERS) continue;
      if (cells[other] !== cells[slot] && !sharesSpace(spaceOfEntity(sim, slot), spaceOfEntity(sim, other))) continue;
      offset.meters = Math.sqrt(squared);
      if (offset.meters < CLEARANCE_METERS) {
        keepApart(slot, other);
        course.isEndTaken ||= standsAtEnd(sim, walk, other);
      }
      if (noticed++ < NOTICED_MAX) giveWay(sim.components, other);
    }
  }
  // The last step is never refused, or a walker would circle its goal.
  const share = clamp(course.metersLeft, 0, 1);
  course.pushEast *= share;
  course.pushNorth *= share;
}
