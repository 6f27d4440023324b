import { BitWriter, FAR_PERIOD_TICKS, type ServerMessage, writeOrientation } from '@portalspace/protocol';
import type { Point } from '@portalspace/space';
import { type Interest, NEAR_METERS } from './interest.ts';
import type { Scene } from './scene.ts';

/** Covers the near tier, and how far a fast entity can leave it between two reviews. */
const EVERY_TICK_METERS = NEAR_METERS.leave + 16;

/** Tells clients how tilted entities lie, when that changes. */
export class Orientations {
  readonly #scene: Scene;
  /** The slots whose orientation some tier needs on this tick. */
  readonly #changed: number[] = [];
  /** By slot, the tick of a change that the far tier may not have been told of yet. */
  readonly #recent = new Map<number, number>();
  readonly #bits = new BitWriter();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Call once a tick, before `write`. */
  prepare(): void {
    const { tick, news } = this.#scene;
    for (const slot of news.removed) this.#recent.delete(slot);
    for (const [slot] of news.orientations) this.#recent.set(slot, tick);
    const period = tick % FAR_PERIOD_TICKS === 0 ? FAR_PERIOD_TICKS : 1;
    this.#changed.length = 0;
    for (const [slot, changedTick] of this.#recent) {
      if (tick - changedTick < period) this.#changed.push(slot);
      if (tick - changedTick >= FAR_PERIOD_TICKS) this.#recent.delete(slot);
    }
  }

  /** Appends a message if this viewer needs one. Its bits are valid until the next call. */
  write(interest: Interest, eye: Point, entered: readonly number[], out: ServerMessage[]): void {
    const { tick, id, orientations } = this.#scene;
    if (orientations.size === 0 && this.#changed.length === 0) return;
    const isFarTick = tick % FAR_PERIOD_TICKS === 0;
    let due = this.#changed.filter((slot) => interest.knows(slot) && (isFarTick || this.#isNear(slot, eye)));
    if (entered.length > 0) due = [...new Set([...entered.filter((slot) => orientations.has(slot)), ...due])];
    if (due.length === 0) return;

    const bits = this.#bits;
    bits.reset();
    bits.unsigned(due.length);
    for (const slot of due) writeOrientation(bits, id[slot], orientations.get(slot));
    out.push({ type: 'orientations', bits: bits.bytes() });
  }

  #isNear(slot: number, eye: Point): boolean {
    const { x, y, extent } = this.#scene;
    return Math.max(Math.abs(x[slot] - eye.x), Math.abs(y[slot] - eye.y)) < EVERY_TICK_METERS + extent[slot];
  }
}
