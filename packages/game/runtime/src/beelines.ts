import { BODY_RADIUS, isBottomless, terrainAt, walkBeeline } from '@portalspace/mover';
import { type Command, positionOf, sharesSpace, type Simulation, spaceOf, type Walk } from '@portalspace/sim';
import { isIndoors, lerp, OUTDOORS, type Place, type Position } from '@portalspace/space';
import { levelMeters } from './path-plans.ts';

/** A longer walk is seldom straight, and trying it would cost more than a search. */
const WALK_METERS_MAX = 32;
/** The work of one tick, which is about a millisecond. Walks beyond it go to the pathfinder. */
const METERS_PER_TICK_MAX = 400;
/** A walk that ends this near in height to its goal has ended on that storey. */
const STOREY_METERS = 0.3;
const TOUCHING_METERS = 1.9 * BODY_RADIUS;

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
    const end = typeof walk.to === 'number' ? this.#approach(from, to as Position) : this.#reach(from, to);
    if (!end) return undefined;
    const corners = [from.x, from.y, from.z, end.x, end.y, end.z];
    return { type: 'path', id, walk: number, corners, goal: { x: end.x, y: end.y, z: to.z ?? end.z } };
  }

  /** Only a body that the mover has put on the ground is sure to be clear of walls. */
  #placeOf({ to }: Walk): Place | undefined {
    if (typeof to !== 'number') return to;
    const slot = this.#sim.slots.get(to);
    const stands = slot !== undefined && this.#sim.components.Mover.body[slot].grounded;
    return stands && !this.#sim.space.colliders.byKey.has(to) ? positionOf(this.#sim, slot) : undefined;
  }

  /** No wall fits between two bodies that touch, so the last of the way needs no trying. */
  #approach(from: Position, target: Position): Position | undefined {
    const sim = this.#sim;
    const share = Math.max(0, 1 - TOUCHING_METERS / levelMeters(from, target));
    const end = walkBeeline(sim.space, from, lerp(from.x, target.x, share), lerp(from.y, target.y, share));
    const isBeside = end && Math.abs(end.z - target.z) <= STOREY_METERS;
    return isBeside && sharesSpace(spaceOf(sim, end), spaceOf(sim, target)) ? target : undefined;
  }

  /** Dungeons overlap each other and the land, so in a room the cell must agree too. A place without z is on the terrain. */
  #reach(from: Position, { x, y, z, cell = OUTDOORS }: Place): Position | undefined {
    const { space } = this.#sim;
    const end = walkBeeline(space, from, x, y);
    if (!end || ((isIndoors(end.cell) || isIndoors(cell)) && end.cell !== cell)) return undefined;
    const wanted = z ?? (isIndoors(cell) ? undefined : terrainAt(space, x, y)?.z);
    return wanted !== undefined && Math.abs(end.z - wanted) <= STOREY_METERS ? end : undefined;
  }

  #spend(from: Position, to: Place): boolean {
    const { tick } = this.#sim;
    if (tick !== this.#tick) [this.#tick, this.#metersLeft] = [tick, METERS_PER_TICK_MAX];
    const meters = levelMeters(from, to);
    if (!(meters > 0 && meters <= Math.min(WALK_METERS_MAX, this.#metersLeft))) return false;
    this.#metersLeft -= meters;
    return true;
  }
}
