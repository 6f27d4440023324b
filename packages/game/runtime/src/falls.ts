import { type ChunkCollision, isBottomless, settle, sweepSphere } from '@portalspace/mover';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import { controlsOf, positionOf, type Simulation } from '@portalspace/sim';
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

/** What is known of someone who has left the ground. */
interface Trail {
  /** Where they last stood. */
  stood: Position | undefined;
  /** When they were last standing, flying or not astray. */
  safeTick: number;
}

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
  readonly #trails = new Map<number, Trail>();

  constructor(sim: Simulation, source: WorldSource | undefined) {
    this.#sim = sim;
    this.#source = source;
  }

  /** A player comes back to `spawn`, and an entity that walks to where it last stood. */
  plan(spawn: Position | undefined): Fall[] {
    const sim = this.#sim;
    if (!spawn || sim.tick % PERIOD_TICKS !== 0) return [];
    const { Mover, Steered, Identity } = sim.components;
    const falls: Fall[] = [];
    for (const id of this.#trails.keys()) if (!sim.slots.has(id)) this.#trails.delete(id);
    for (const [id, slot] of sim.slots) {
      const isPlayer = Boolean(controlsOf(sim, slot));
      if (!(isPlayer || Steered.move[slot]) || Identity.appearance[slot].look?.attachment) continue;
      const from = positionOf(sim, slot);
      const { grounded, flying, frozen } = Mover.body[slot];
      let trail = this.#trails.get(id);
      if (!trail) this.#trails.set(id, (trail = { stood: undefined, safeTick: sim.tick }));
      if (grounded) trail.stood = from;
      const isOverVoid =
        !grounded && !flying && !frozen && !isIndoors(from.cell) && isBottomless(sim.space, from.x, from.y);
      if (!isOverVoid || !this.#isAstray(from)) trail.safeTick = sim.tick;
      if (!isOverVoid || !this.#isLost(from, trail, spawn)) continue;
      const place = (!isPlayer && trail.stood) || spawn;
      falls.push({ id, isPlayer, from, to: settle(sim.space, place) ?? spawn });
      this.#trails.delete(id);
    }
    return falls;
  }

  /** Beyond the world's bounds, or in a hole in its ground. The gaps of a level may be meant for swimming. */
  #isAstray({ x, y }: Position): boolean {
    const isBeyond = this.#source !== undefined && !isWithin(this.#source.bounds, x, y);
    return isBeyond || this.#sim.space.chunks.get(chunkAt(x, y))?.ground !== undefined;
  }

  #isLost(at: Position, { stood, safeTick }: Trail, spawn: Position): boolean {
    const { space, tick } = this.#sim;
    const around = chunksAround(chunkAt(at.x, at.y), 1).flatMap((key) => space.chunks.get(key) ?? []);
    const depth = Math.min((stood ?? spawn).z, ...around.map(lowestIn)) - at.z;
    if (depth < FALLEN_METERS && tick - safeTick < ADRIFT_TICKS) return false;
    return depth > ABYSS_METERS || sweepSphere(space, at, { ...at, z: at.z - ABYSS_METERS }, 0).fraction === 1;
  }
}
