import { isBottomless, terrainAt, walkBeeline } from '@portalspace/mover';
import { type Command, positionOf, type Simulation, type Walk } from '@portalspace/sim';
import { isIndoors, type Place, type Position } from '@portalspace/space';

/** A longer walk is seldom straight, and trying it would cost more than a search. */
const WALK_METERS_MAX = 32;
/** The work of one tick, which is about a millisecond. Walks beyond it go to the pathfinder. */
const METERS_PER_TICK_MAX = 400;
/** A walk that ends this near in height to its goal has ended on that storey. */
const STOREY_METERS = 0.3;

/** Finds the walks that need no search, because nothing is in the way. Most chases and strolls are such. */
export class Beelines {
  readonly #sim: Simulation;
  #tick = -1;
  #metersLeft = 0;

  constructor(sim: Simulation) {
    this.#sim = sim;
  }

  /** The path, if a straight line will do. One who has stalled has shown that it will not. */
  find(walk: Walk): Command | undefined {
    const sim = this.#sim;
    const { id, slot, number } = walk;
    const from = positionOf(sim, slot);
    const to = this.#placeOf(walk);
    // A level has ledges, from which a body may hang by its edge.
    if (!to || walk.stalls > 0 || isBottomless(sim.space, from.x, from.y) || !this.#spend(from, to)) return undefined;
    const end = walkBeeline(sim.space, from, to.x, to.y);
    if (!end || !this.#isAt(end, to)) return undefined;
    const goal = { x: to.x, y: to.y, z: to.z ?? end.z };
    return { type: 'path', id, walk: number, corners: [from.x, from.y, from.z, end.x, end.y, end.z], goal };
  }

  #placeOf({ to }: Walk): Place | undefined {
    if (typeof to !== 'number') return to;
    const slot = this.#sim.slots.get(to);
    return slot === undefined ? undefined : positionOf(this.#sim, slot);
  }

  #spend(from: Position, to: Place): boolean {
    const { tick } = this.#sim;
    if (tick !== this.#tick) [this.#tick, this.#metersLeft] = [tick, METERS_PER_TICK_MAX];
    const meters = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
    if (!(meters > 0 && meters <= Math.min(WALK_METERS_MAX, this.#metersLeft))) return false;
    this.#metersLeft -= meters;
    return true;
  }

  /** Dungeons overlap each other and the land, so in a room the cell must agree too. A place without z is on the terrain. */
  #isAt(end: Position, { z, cell = 0 }: Place): boolean {
    if ((isIndoors(end.cell) || isIndoors(cell)) && end.cell !== cell) return false;
    const wanted = z ?? (isIndoors(cell) ? undefined : terrainAt(this.#sim.space, end.x, end.y)?.z);
    return wanted !== undefined && Math.abs(end.z - wanted) <= STOREY_METERS;
  }
}
