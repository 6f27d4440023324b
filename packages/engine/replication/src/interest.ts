import { FAR_PERIOD_TICKS, Tier } from '@portalspace/protocol';
import type { EntityGrid } from './grid.ts';
import type { Eye, Scene } from './scene.ts';
import { lengthened } from './updates.ts';

/**
 * A client is promised everything within 192 m, and full-rate updates within 64 m. Entering a little further out covers
 * the movement between two reviews; leaving further out still keeps an entity on the border from flickering.
 */
export const SIGHT_METERS = { enter: 196, leave: 200 } as const;
export const NEAR_METERS = { enter: 68, leave: 72 } as const;

/** During a review, each slot is marked with this or with its tier plus one. */
const UNKNOWN = 0;
/** Set during a review on each entity that stays where it is. */
const CONFIRMED = 4;
/** Set during a review on each entity that changes tier, beside its new tier. */
const MOVED = 8;

const squared = (metres: number): number => metres * metres;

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

  mark(marks: Uint8Array, value: number, first = 0): void {
    const { slots, count } = this;
    for (let i = first; i < count; i++) marks[slots[i]] = value;
  }
}

/** Anyone can spectate, so a spectator sees nothing that is hidden from somebody. */
function isHiddenFrom({ hidings, id }: Scene, slot: number, playerId: number | undefined): boolean {
  const { players, inverted } = hidings.get(slot)!;
  return playerId === undefined || (players.has(playerId) !== inverted && id[slot] !== playerId);
}

function maySee(scene: Scene, playerId: number | undefined, space: number, slot: number): boolean {
  if (scene.isHidden[slot] === 1 && isHiddenFrom(scene, slot, playerId)) return false;
  // A sealed room's space is negative, and joins only the rooms of its own chunk.
  return (space | scene.space[slot]) >= 0 || Math.abs(space) === Math.abs(scene.space[slot]);
}

/** What one client knows. */
export class Interest {
  readonly tiers = [new TierList(), new TierList()];
  /** One bit for each slot. */
  #known = new Uint8Array(0);
  /** The grid's, during a review. */
  #marks = this.#known;

  knows(slot: number): boolean {
    return slot >> 3 < this.#known.length && (this.#known[slot >> 3] & (1 << (slot & 7))) !== 0;
  }

  clear(): void {
    this.#known.fill(0);
    for (const list of this.tiers) list.settled = list.count = 0;
  }

  /** Brings the tiers up to date for a viewer, who is `playerId` unless spectating, and lists who came and went. */
  review(
    scene: Scene,
    grid: EntityGrid,
    eye: Eye,
    playerId: number | undefined,
    entered: number[],
    left: number[],
  ): void {
    const marks = (this.#marks = grid.marks);
    if (8 * this.#known.length < marks.length) this.#known = lengthened(this.#known, Math.ceil(marks.length / 8));
    for (let tier = 0; tier < this.tiers.length; tier++) this.tiers[tier].mark(marks, tier + 1);
    const { x, y, space } = eye;
    const { x: xs, y: ys, slot: slots, isPlain, runs } = grid;
    const filled = grid.findRuns(x, y, SIGHT_METERS.leave);
    for (let run = 0; run < filled; run += 2) {
      for (let entry = runs[run], end = runs[run + 1]; entry < end; entry++) {
        const distance = squared(xs[entry] - x) + squared(ys[entry] - y);
        if (distance > squared(SIGHT_METERS.leave)) continue;
        const slot = slots[entry];
        if ((isPlain[entry] === 0 || space < 0) && !maySee(scene, playerId, space, slot)) continue;
        const mark = marks[slot];
        const nearMeters = mark === Tier.near + 1 ? NEAR_METERS.leave : NEAR_METERS.enter;
        const tier = distance <= squared(nearMeters) ? Tier.near : Tier.far;
        if (mark === tier + 1) {
          marks[slot] = mark | CONFIRMED;
        } else if (mark !== UNKNOWN) {
          this.#place(slot, tier);
        } else if (distance <= squared(SIGHT_METERS.enter)) {
          // The far tier's state may be from before a teleport, so whoever has just arrived starts in the near one.
          this.#place(slot, scene.tick - scene.warpTick[slot] <= FAR_PERIOD_TICKS ? Tier.near : tier);
          this.#known[slot >> 3] |= 1 << (slot & 7);
          entered.push(slot);
        }
      }
    }
    this.#keep(playerId === undefined ? undefined : scene.slots.get(playerId), entered);
    for (const list of this.tiers) this.#dropUnconfirmed(list, left);
    for (const list of this.tiers) list.mark(marks, UNKNOWN, list.settled);
  }

  /** A player's own avatar stays, however far their camera is from it. */
  #keep(slot: number | undefined, entered: number[]): void {
    if (slot === undefined || this.#marks[slot] & (CONFIRMED | MOVED)) return;
    if (this.#marks[slot] !== UNKNOWN) return void (this.#marks[slot] |= CONFIRMED);
    this.#place(slot, Tier.near);
    this.#known[slot >> 3] |= 1 << (slot & 7);
    entered.push(slot);
  }

  #place(slot: number, tier: number): void {
    this.#marks[slot] = (tier + 1) | MOVED;
    this.tiers[tier].push(slot);
  }

  #dropUnconfirmed(list: TierList, left: number[]): void {
    const marks = this.#marks;
    const { slots, settled, count } = list;
    let kept = 0;
    for (let i = 0; i < settled; i++) {
      const slot = slots[i];
      if (marks[slot] & CONFIRMED) {
        marks[slot] = UNKNOWN;
        slots[kept++] = slot;
      } else if (!(marks[slot] & MOVED)) {
        marks[slot] = UNKNOWN;
        this.#known[slot >> 3] &= ~(1 << (slot & 7));
        left.push(slot);
      }
    }
    list.settled = kept;
    for (let i = settled; i < count; i++) slots[kept++] = slots[i];
    list.count = kept;
  }
}
