import { FAR_PERIOD_TICKS, Tier } from '@portalspace/protocol';
import { type EntityGrid, WIDE_METERS } from './grid.ts';
import type { Eye, Scene } from './scene.ts';
import { lengthened } from './updates.ts';

/**
 * A client is promised everything within 192 m, and full-rate updates within 64 m. Entering a little further out covers
 * the movement between two reviews; leaving further out still keeps an entity on the border from flickering.
 */
export const SIGHT_METERS = { enter: 196, leave: 200 } as const;
export const NEAR_METERS = { enter: 68, leave: 72 } as const;

const squared = (metres: number): number => metres * metres;
const SIGHT_SQUARED = { enter: squared(SIGHT_METERS.enter), leave: squared(SIGHT_METERS.leave) };
const NEAR_SQUARED = { enter: squared(NEAR_METERS.enter), leave: squared(NEAR_METERS.leave) };

/** The slots of one tier, in the order in which the client expects their updates. */
class TierList {
  slots = new Int32Array(64);
  count = 0;
  /** How many at the front were there before the last review. The rest await their placement. */
  settled = 0;

  push(slot: number): void {
    if (this.count === this.slots.length) this.slots = lengthened(this.slots, 2 * this.count);
    this.slots[this.count++] = slot;
  }
}

/** One review: whose it is, and what it found. */
export interface Review {
  readonly scene: Scene;
  readonly grid: EntityGrid;
  eye: Eye;
  /** Both are absent for a spectator. */
  playerId: number | undefined;
  ownSlot: number | undefined;
  readonly entered: number[];
  readonly left: number[];
}

/** Anyone can spectate, so a spectator sees nothing that is hidden from somebody. */
function isHiddenFrom({ hidings, id }: Scene, slot: number, playerId: number | undefined): boolean {
  const { players, inverted } = hidings.get(slot)!;
  return playerId === undefined || (players.has(playerId) !== inverted && id[slot] !== playerId);
}

/** The square of an entity's distance from the eye, by every rule. It is infinite for one that may not be seen. */
function distanceTo({ scene, eye, playerId }: Review, slot: number): number {
  if (scene.isLive[slot] === 0 || (scene.isHidden[slot] === 1 && isHiddenFrom(scene, slot, playerId))) return Infinity;
  // A sealed room's space is negative, and joins only the rooms of its own chunk.
  if ((eye.space | scene.space[slot]) < 0 && Math.abs(eye.space) !== Math.abs(scene.space[slot])) return Infinity;
  const distance = squared(scene.x[slot] - eye.x) + squared(scene.y[slot] - eye.y);
  return scene.extent[slot] > WIDE_METERS ? squared(Math.max(0, Math.sqrt(distance) - scene.extent[slot])) : distance;
}

/** Those that change tier in a review, by the tier that they leave. */
const changing: number[][] = [[], []];

/** What one client knows. */
export class Interest {
  readonly tiers = [new TierList(), new TierList()];
  /** One bit for each slot. */
  #known = new Uint8Array(0);

  knows(slot: number): boolean {
    return slot >> 3 < this.#known.length && (this.#known[slot >> 3] & (1 << (slot & 7))) !== 0;
  }

  clear(): void {
    this.#known.fill(0);
    for (const list of this.tiers) list.settled = list.count = 0;
  }

  /** Brings the tiers up to date, and lists who came and went. */
  review(review: Review): void {
    const bytes = Math.ceil(review.scene.id.length / 8);
    if (this.#known.length < bytes) this.#known = lengthened(this.#known, bytes);
    this.#sift(review, Tier.near, -1, NEAR_SQUARED.leave);
    this.#sift(review, Tier.far, NEAR_SQUARED.enter, SIGHT_SQUARED.leave);
    for (const slot of changing[Tier.far]) this.tiers[Tier.near].push(slot);
    for (const slot of changing[Tier.near]) this.tiers[Tier.far].push(slot);
    this.#findNew(review);
    if (review.ownSlot !== undefined && !this.knows(review.ownSlot)) this.#enter(review, review.ownSlot, 0);
  }

  /** Keeps those of a tier whose distance squared is above `from` and up to `to`. Nearly all are, which is quick to see. */
  #sift(review: Review, tier: number, from: number, to: number): void {
    const list = this.tiers[tier];
    const { slots, count } = list;
    const { plainPlaces } = review.grid;
    const { x, y, space } = review.eye;
    const isSealedIn = space < 0;
    changing[tier].length = 0;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      const distance = squared(plainPlaces[2 * slot] - x) + squared(plainPlaces[2 * slot + 1] - y);
      if ((distance > from && distance <= to && !isSealedIn) || this.#stays(review, slot, tier, from, to))
        slots[kept++] = slot;
    }
    list.settled = list.count = kept;
  }

  /** A player's own avatar stays, however far their camera is from it. */
  #stays(review: Review, slot: number, tier: number, from: number, to: number): boolean {
    const distance = distanceTo(review, slot);
    if (distance > from && distance <= to) return true;
    if (distance <= SIGHT_SQUARED.leave) changing[tier].push(slot);
    else if (slot === review.ownSlot) return true;
    else {
      this.#known[slot >> 3] &= ~(1 << (slot & 7));
      review.left.push(slot);
    }
    return false;
  }

  #findNew(review: Review): void {
    const { grid } = review;
    const { x, y } = review.eye;
    const { x: xs, y: ys, slot: slots, runs } = grid;
    const known = this.#known;
    const { enter } = SIGHT_SQUARED;
    const filled = grid.findRuns(x, y, SIGHT_METERS.enter);
    for (let run = 0; run < filled; run += 2) {
      for (let entry = runs[run], end = runs[run + 1]; entry < end; entry++) {
        const slot = slots[entry];
        // As one test that nearly always fails, since either half alone is hard for the processor to predict.
        const isNear = +(squared(xs[entry] - x) + squared(ys[entry] - y) <= enter);
        if ((isNear & ~(known[slot >> 3] >> (slot & 7))) !== 0) this.#enterIfSeen(review, slot);
      }
    }
    for (const slot of grid.wide) if (!this.knows(slot)) this.#enterIfSeen(review, slot);
  }

  #enterIfSeen(review: Review, slot: number): void {
    const distance = distanceTo(review, slot);
    if (distance <= SIGHT_SQUARED.enter) this.#enter(review, slot, distance);
  }

  #enter({ scene, entered }: Review, slot: number, distance: number): void {
    // The far tier's state may be from before a teleport, so whoever has just arrived starts in the near one.
    const isNear = distance <= NEAR_SQUARED.enter || scene.tick - scene.warpTick[slot] <= FAR_PERIOD_TICKS;
    this.tiers[isNear ? Tier.near : Tier.far].push(slot);
    this.#known[slot >> 3] |= 1 << (slot & 7);
    entered.push(slot);
  }
}
