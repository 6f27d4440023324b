import { FAR_PERIOD_TICKS, Tier } from '@portalspace/protocol';
import { isHiddenFrom, sharesSpace, type Simulation, SLOT_CAPACITY, spaceOf } from '@portalspace/sim';
import type { Position } from '@portalspace/world';
import type { EntityGrid } from './grid.ts';

/**
 * A client is promised everything within 192 m, and full-rate updates within 64 m. Entering a little further out covers
 * the movement between two reviews; leaving further out still keeps an entity on the border from flickering.
 */
export const SIGHT_METERS = { enter: 196, leave: 200 } as const;
const NEAR_METERS = { enter: 68, leave: 72 } as const;

const UNKNOWN = 0;
/** Set during a review on each entity that stays where it is. */
const CONFIRMED = 4;
/** Set during a review on each entity that changes tier, beside its new tier. */
const MOVED = 8;

const squared = (metres: number): number => metres * metres;

/** What one client knows: the slots of each tier, in the order in which it expects their updates. */
export class Interest {
  readonly tiers: [number[], number[]] = [[], []];
  /** How many at the front of each tier were already there before the last review. The rest await their placement. */
  readonly settled: [number, number] = [0, 0];
  /** For each slot, its tier plus one, or `UNKNOWN`. */
  readonly #marks = new Uint8Array(SLOT_CAPACITY);

  knows(slot: number): boolean {
    return this.#marks[slot] !== UNKNOWN;
  }

  clear(): void {
    for (const slots of this.tiers) for (const slot of slots.splice(0)) this.#marks[slot] = UNKNOWN;
    this.settle();
  }

  /** Call once the placements have been sent. */
  settle(): void {
    this.settled[Tier.near] = this.tiers[Tier.near].length;
    this.settled[Tier.far] = this.tiers[Tier.far].length;
  }

  /** Brings the tiers up to date for a viewer, who is `playerId` unless spectating, and lists who came and went. */
  review(
    sim: Simulation,
    grid: EntityGrid,
    eye: Position,
    playerId: number | undefined,
    entered: number[],
    left: number[],
  ): void {
    const marks = this.#marks;
    const { x, y } = eye;
    const space = spaceOf(sim, eye.cell);
    const filled = grid.findRuns(x, y, SIGHT_METERS.leave);
    for (let run = 0; run < filled; run += 2) {
      for (let entry = grid.runs[run], end = grid.runs[run + 1]; entry < end; entry++) {
        const distance = squared(grid.x[entry] - x) + squared(grid.y[entry] - y);
        if (distance > squared(SIGHT_METERS.leave) || !sharesSpace(space, grid.space[entry])) continue;
        const slot = grid.slot[entry];
        const mark = marks[slot];
        if (mark === UNKNOWN && distance > squared(SIGHT_METERS.enter)) continue;
        // Anyone can spectate, so a spectator sees nothing that is hidden from somebody.
        if (sim.components.Hidden.from[slot] && (playerId === undefined || isHiddenFrom(sim, slot, playerId))) continue;
        let tier: number =
          distance <= squared(mark === Tier.near + 1 ? NEAR_METERS.leave : NEAR_METERS.enter) ? Tier.near : Tier.far;
        if (mark === tier + 1) {
          marks[slot] = mark | CONFIRMED;
          continue;
        }
        if (mark === UNKNOWN) entered.push(slot);
        // The far tier's state may be from before a teleport, so whoever has just arrived starts in the near one.
        if (mark === UNKNOWN && sim.tick - sim.components.Transform.warpTick[slot] <= FAR_PERIOD_TICKS)
          tier = Tier.near;
        marks[slot] = (tier + 1) | MOVED;
        this.tiers[tier].push(slot);
      }
    }
    this.#dropUnconfirmed(Tier.near, left);
    this.#dropUnconfirmed(Tier.far, left);
    for (let tier = 0; tier < 2; tier++) {
      const slots = this.tiers[tier];
      for (let i = this.settled[tier]; i < slots.length; i++) marks[slots[i]] = tier + 1;
    }
  }

  #dropUnconfirmed(tier: number, left: number[]): void {
    const marks = this.#marks;
    const slots = this.tiers[tier];
    const before = this.settled[tier];
    let kept = 0;
    for (let i = 0; i < before; i++) {
      const slot = slots[i];
      if (marks[slot] & CONFIRMED) {
        marks[slot] = tier + 1;
        slots[kept++] = slot;
      } else if (!(marks[slot] & MOVED)) {
        marks[slot] = UNKNOWN;
        left.push(slot);
      }
    }
    this.settled[tier] = kept;
    for (let i = before; i < slots.length; i++) slots[kept++] = slots[i];
    slots.length = kept;
  }
}
