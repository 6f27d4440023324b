import { type ChunkCollision, isBottomless, settle, sweepSphere } from '@portalspace/mover';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import { controlsOf, isSteered, positionOf, type Simulation } from '@portalspace/sim';
import {
  chunkAt,
  chunksAround,
  visitGroundTriangles,
  isIndoors,
  isWithin,
  type Position,
  type WorldSource,
} from '@portalspace/space';

const PERIOD_TICKS = 5;
/** Someone who is this far below all the ground around them will not land. */
const FALLEN_METERS = 25;
/** Unless a solid entity lies under them. That may be falling too, so it counts only down to this. */
const ABYSS_METERS = 300;
/** A sea holds a faller up, with perhaps no shore to climb. */
const ADRIFT_TICKS = 8 * TICKS_PER_SECOND;

export interface Fall {
  id: number;
  isPlayer: boolean;
  from: Position;
  to: Position;
}

/** What is known of each slot's entity, as so many numbers: thousands are noted several times a second. */
const TRAIL = {
  id: 0,
  /** When they were last standing, flying or not astray. */
  safeTick: 1,
  /** Where they last stood. x is NaN if they never have. */
  x: 2,
  y: 3,
  z: 4,
  cell: 5,
  length: 6,
};

const EVERYWHERE = { minX: -Infinity, minY: -Infinity, maxX: Infinity, maxY: Infinity };
const lowestPoints = new WeakMap<ChunkCollision, number>();

function lowestIn(chunk: ChunkCollision): number {
  if (lowestPoints.has(chunk)) return lowestPoints.get(chunk)!;
  let lowest = Infinity;
  if (chunk.ground)
    visitGroundTriangles(chunk.ground, EVERYWHERE, (corners) => (lowest = Math.min(lowest, corners[2])));
  for (const square of chunk.squares) for (const { box } of square?.solids ?? []) lowest = Math.min(lowest, box.minZ);
  lowestPoints.set(chunk, lowest);
  return lowest;
}

/** Finds those who have fallen off the edge of the world or through a hole in it. */
export class Falls {
  readonly #sim: Simulation;
  readonly #source: WorldSource | undefined;
  #trails = new Float64Array();

  constructor(sim: Simulation, source: WorldSource | undefined) {
    this.#sim = sim;
    this.#source = source;
  }

  /** A player comes back to `spawn`, and an entity that walks to where it last stood. */
  plan(spawn: Position | undefined): Fall[] {
    const sim = this.#sim;
    if (!spawn || sim.tick % PERIOD_TICKS !== 0) return [];
    const { Identity, Mover } = sim.components;
    const falls: Fall[] = [];
    this.#makeRoom();
    for (let slot = 0; slot < sim.slotsUsed; slot++) {
      const isPlayer = controlsOf(sim, slot) !== undefined;
      if (!isPlayer && !isSteered(sim, slot)) continue;
      const isGrounded = Mover.steadySpeed[slot] > 0 || Mover.body[slot].grounded;
      this.#follow(slot, isGrounded);
      if (isGrounded || !sim.slots.has(Identity.id[slot]) || Identity.appearance[slot].look?.attachment) continue;
      const fall = this.#fallOf(slot, isPlayer, spawn);
      if (fall) falls.push(fall);
    }
    return falls;
  }

  #makeRoom(): void {
    const known = this.#trails;
    const length = this.#sim.components.Identity.id.length * TRAIL.length;
    if (known.length < length) (this.#trails = new Float64Array(length)).set(known);
  }

  #follow(slot: number, isGrounded: boolean): void {
    const { Identity, Transform } = this.#sim.components;
    const trails = this.#trails;
    const at = slot * TRAIL.length;
    if (!isGrounded && trails[at + TRAIL.id] === Identity.id[slot]) return;
    trails[at + TRAIL.id] = Identity.id[slot];
    trails[at + TRAIL.safeTick] = this.#sim.tick;
    trails[at + TRAIL.x] = isGrounded ? Transform.x[slot] : NaN;
    trails[at + TRAIL.y] = Transform.y[slot];
    trails[at + TRAIL.z] = Transform.z[slot];
    trails[at + TRAIL.cell] = Transform.cell[slot];
  }

  /** For someone who is off the ground. */
  #fallOf(slot: number, isPlayer: boolean, spawn: Position): Fall | undefined {
    const sim = this.#sim;
    const trail = this.#trails.subarray(slot * TRAIL.length);
    const from = positionOf(sim, slot);
    const { flying, frozen } = sim.components.Mover.body[slot];
    const isOverVoid = !flying && !frozen && !isIndoors(from.cell) && isBottomless(sim.space, from.x, from.y);
    if (!isOverVoid || !this.#isAstray(from)) trail[TRAIL.safeTick] = sim.tick;
    if (!isOverVoid) return undefined;
    const last = { x: trail[TRAIL.x], y: trail[TRAIL.y], z: trail[TRAIL.z], cell: trail[TRAIL.cell] };
    const stood = Number.isNaN(last.x) ? spawn : last;
    if (!this.#isLost(from, stood, trail[TRAIL.safeTick])) return undefined;
    const id = trail[TRAIL.id];
    trail[TRAIL.id] = 0;
    return { id, isPlayer, from, to: settle(sim.space, isPlayer ? spawn : stood) ?? spawn };
  }

  /** Beyond the world's bounds, or in a hole in its ground. The gaps of a level may be meant for swimming. */
  #isAstray({ x, y }: Position): boolean {
    const isBeyond = this.#source !== undefined && !isWithin(this.#source.bounds, x, y);
    return isBeyond || this.#sim.space.chunks.get(chunkAt(x, y))?.ground !== undefined;
  }

  #isLost(at: Position, stood: Position, safeTick: number): boolean {
    const { space, tick } = this.#sim;
    const around = chunksAround(chunkAt(at.x, at.y), 1).flatMap((key) => space.chunks.get(key) ?? []);
    const depth = Math.min(stood.z, ...around.map(lowestIn)) - at.z;
    if (depth < FALLEN_METERS && tick - safeTick < ADRIFT_TICKS) return false;
    return depth > ABYSS_METERS || sweepSphere(space, at, { ...at, z: at.z - ABYSS_METERS }, 0).fraction === 1;
  }
}
