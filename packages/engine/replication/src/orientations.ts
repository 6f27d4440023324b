import {
  BitWriter,
  FAR_PERIOD_TICKS,
  roundOrientation,
  type ServerMessage,
  writeOrientation,
} from '@portalspace/protocol';
import { liveSlots, orientationOf, type Simulation } from '@portalspace/sim';
import type { Point, Quat } from '@portalspace/space';
import { type Interest, NEAR_METERS } from './interest.ts';

/** Covers the near tier, and how far a fast entity can leave it between two reviews. */
const EVERY_TICK_METERS = NEAR_METERS.leave + 16;

interface Sent {
  /** Absent for an entity that has just become upright. */
  orientation: Quat | undefined;
  changedTick: number;
}

const isSame = (a: Quat | undefined, b: Quat | undefined): boolean =>
  a?.w === b?.w && a?.x === b?.x && a?.y === b?.y && a?.z === b?.z;

/** Tells clients how tilted entities lie, when that changes. */
export class Orientations {
  readonly #sim: Simulation;
  readonly #bySlot = new Map<number, Sent>();
  /** The slots whose orientation some tier needs on this tick. */
  readonly #changed: number[] = [];
  /** Those that the far tier may not have been told of yet. */
  readonly #recent = new Set<number>();
  #preparedTick = 0;
  readonly #due = new Set<number>();
  readonly #bits = new BitWriter();

  constructor(sim: Simulation) {
    this.#sim = sim;
  }

  /** For the slot of an entity that is gone. */
  forget(slot: number): void {
    this.#bySlot.delete(slot);
    this.#recent.delete(slot);
  }

  /** Call once a tick, before `write`. */
  prepare(): void {
    const { tick, components } = this.#sim;
    const { Tilt, Transform } = components;
    const slots = liveSlots(this.#sim);
    for (let i = 0; i < slots.length; i++) {
      const slot = slots[i];
      if (Transform.publishedTick[slot] < this.#preparedTick) continue;
      if (!Tilt.rotation[slot] && this.#bySlot.size === 0) continue;
      const exact = orientationOf(this.#sim, slot);
      const orientation = exact && roundOrientation(exact);
      if (isSame(this.#bySlot.get(slot)?.orientation, orientation)) continue;
      this.#bySlot.set(slot, { orientation, changedTick: tick });
      this.#recent.add(slot);
    }
    this.#preparedTick = tick;
    const period = tick % FAR_PERIOD_TICKS === 0 ? FAR_PERIOD_TICKS : 1;
    this.#changed.length = 0;
    for (const slot of this.#recent) {
      const { orientation, changedTick } = this.#bySlot.get(slot)!;
      if (tick - changedTick < period) this.#changed.push(slot);
      if (tick - changedTick < FAR_PERIOD_TICKS) continue;
      this.#recent.delete(slot);
      if (!orientation) this.#bySlot.delete(slot);
    }
  }

  /** Appends a message if this viewer needs one. Its bits are valid until the next call. */
  write(interest: Interest, eye: Point, entered: readonly number[], out: ServerMessage[]): void {
    if (this.#bySlot.size === 0) return;
    const due = this.#due;
    const isFarTick = this.#sim.tick % FAR_PERIOD_TICKS === 0;
    for (const slot of entered) if (this.#bySlot.get(slot)?.orientation) due.add(slot);
    for (const slot of this.#changed) if (interest.knows(slot) && (isFarTick || this.#isNear(slot, eye))) due.add(slot);
    if (due.size === 0) return;

    const bits = this.#bits;
    bits.reset();
    bits.unsigned(due.size);
    for (const slot of due)
      writeOrientation(bits, this.#sim.components.Identity.id[slot], this.#bySlot.get(slot)!.orientation);
    due.clear();
    out.push({ type: 'orientations', bits: bits.bytes() });
  }

  #isNear(slot: number, eye: Point): boolean {
    const { Transform, Extent } = this.#sim.components;
    const meters = Math.max(Math.abs(Transform.x[slot] - eye.x), Math.abs(Transform.y[slot] - eye.y));
    return meters < EVERY_TICK_METERS + Extent.meters[slot];
  }
}
