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
  readonly slot: number;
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
  /** Those whose orientation some tier needs on this tick. */
  readonly #changed: Sent[] = [];
  /** Those that the far tier may not have been told of yet. */
  readonly #recent = new Set<number>();
  #preparedTick = 0;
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
      this.#bySlot.set(slot, { slot, orientation, changedTick: tick });
      this.#recent.add(slot);
    }
    this.#preparedTick = tick;
    const period = tick % FAR_PERIOD_TICKS === 0 ? FAR_PERIOD_TICKS : 1;
    this.#changed.length = 0;
    for (const slot of this.#recent) {
      const sent = this.#bySlot.get(slot)!;
      const { orientation, changedTick } = sent;
      if (tick - changedTick < period) this.#changed.push(sent);
      if (tick - changedTick < FAR_PERIOD_TICKS) continue;
      this.#recent.delete(slot);
      if (!orientation) this.#bySlot.delete(slot);
    }
  }

  /** Appends a message if this viewer needs one. Its bits are valid until the next call. */
  write(interest: Interest, eye: Point, entered: readonly number[], out: ServerMessage[]): void {
    if (this.#bySlot.size === 0) return;
    const isFarTick = this.#sim.tick % FAR_PERIOD_TICKS === 0;
    let due = this.#changed.filter(({ slot }) => interest.knows(slot) && (isFarTick || this.#isNear(slot, eye)));
    if (entered.length > 0) {
      const tilted = entered.map((slot) => this.#bySlot.get(slot)).filter((sent): sent is Sent => !!sent?.orientation);
      due = [...new Set([...tilted, ...due])];
    }
    if (due.length === 0) return;

    const bits = this.#bits;
    const ids = this.#sim.components.Identity.id;
    bits.reset();
    bits.unsigned(due.length);
    for (const { slot, orientation } of due) writeOrientation(bits, ids[slot], orientation);
    out.push({ type: 'orientations', bits: bits.bytes() });
  }

  #isNear(slot: number, eye: Point): boolean {
    const { Transform, Extent } = this.#sim.components;
    const meters = Math.max(Math.abs(Transform.x[slot] - eye.x), Math.abs(Transform.y[slot] - eye.y));
    return meters < EVERY_TICK_METERS + Extent.meters[slot];
  }
}
