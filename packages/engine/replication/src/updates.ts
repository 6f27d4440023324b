import {
  BitWriter,
  FAR_PERIOD_TICKS,
  HEADING_STEPS,
  POSITION_STEPS_PER_METER,
  State,
  STATE_LENGTH,
  Tier,
  writePlacement,
  writeUpdate,
} from '@portalspace/protocol';
import { liveSlots, type Simulation } from '@portalspace/sim';
import { isIndoors } from '@portalspace/space';

/** After three updates in each tier, an entity that has not moved has the code for that, and keeps it. */
const SETTLING_TICKS = 3 * FAR_PERIOD_TICKS + 1;

interface TierStream {
  /** What everyone who has an entity in this tier knows of it. */
  states: Int32Array;
  bits: BitWriter;
  /** For each slot, its update as one integer, if it is short enough. Nearly all are. */
  codes: Int32Array;
  /** For each other slot, the first bit of its update and the bit after its last. */
  spans: Uint32Array;
}

const createStream = (slotCapacity: number): TierStream => ({
  states: new Int32Array(slotCapacity * STATE_LENGTH),
  bits: new BitWriter(),
  codes: new Int32Array(slotCapacity),
  spans: new Uint32Array(2 * slotCapacity),
});

function grow({ states, codes }: TierStream, slotCapacity: number): TierStream {
  const stream = createStream(slotCapacity);
  stream.states.set(states);
  stream.codes.set(codes);
  return stream;
}

/** Each entity's update, encoded once a tick for each tier. A snapshot is put together from copies of these bits. */
export class SharedUpdates {
  readonly #sim: Simulation;
  #streams = [createStream(0), createStream(0)];
  readonly #next = new Int32Array(STATE_LENGTH);
  /** The run of ticks that have been encoded without a gap. */
  #firstTick = 0;
  #lastTick = -1;

  constructor(sim: Simulation) {
    this.#sim = sim;
  }

  #quantise(slot: number): Int32Array {
    const { x, y, z, heading, gait, cell, warps } = this.#sim.components.Transform;
    const next = this.#next;
    // Beyond 33,554 km these wrap around, as they do on the wire.
    next[State.x] = Math.floor(x[slot] * POSITION_STEPS_PER_METER + 0.5);
    next[State.y] = Math.floor(y[slot] * POSITION_STEPS_PER_METER + 0.5);
    next[State.z] = Math.floor(z[slot] * POSITION_STEPS_PER_METER + 0.5);
    next[State.heading] = (heading[slot] * (HEADING_STEPS / 360) + 0.5) & (HEADING_STEPS - 1);
    next[State.gait] = gait[slot];
    next[State.cell] = isIndoors(cell[slot]) ? cell[slot] : 0;
    next[State.warps] = warps[slot] & 3;
    return next;
  }

  /** For a slot that has just been taken, and still holds its last owner's state. */
  begin(slot: number): void {
    if (slot >= this.#streams[0].codes.length) this.#streams = this.#streams.map((old) => grow(old, 2 * (slot + 1)));
    for (const { states } of this.#streams) states.set(this.#quantise(slot), slot * STATE_LENGTH);
  }

  encode(): void {
    const slots = liveSlots(this.#sim);
    const tiers = this.#sim.tick % FAR_PERIOD_TICKS === 0 ? 2 : 1;
    const { tick, components } = this.#sim;
    const { publishedTick } = components.Transform;
    if (tick !== this.#lastTick + 1) this.#firstTick = tick;
    this.#lastTick = tick;
    const stillBefore = tick - this.#firstTick > SETTLING_TICKS ? tick - SETTLING_TICKS : 0;
    for (const { bits } of this.#streams) bits.reset();
    for (let i = 0; i < slots.length; i++) {
      const slot = slots[i];
      if (publishedTick[slot] < stillBefore) continue;
      const next = this.#quantise(slot);
      for (let tier = 0; tier < tiers; tier++) {
        const { states, bits, codes, spans } = this.#streams[tier];
        const start = bits.length;
        writeUpdate(bits, states, slot * STATE_LENGTH, next);
        codes[slot] = bits.codeSince(start);
        if (codes[slot] !== 0) continue;
        spans[2 * slot] = start;
        spans[2 * slot + 1] = bits.length;
      }
    }
  }

  /** Appends the updates of the first `count` slots, if this tick has any for that tier. */
  copyUpdates(out: BitWriter, tier: number, slots: Uint16Array, count: number): void {
    if (tier === Tier.far && this.#sim.tick % FAR_PERIOD_TICKS !== 0) return;
    const { bits, codes, spans } = this.#streams[tier];
    for (let i = 0; (i = out.putCodes(codes, slots, i, count)) < count; i++) {
      out.copy(bits, spans[2 * slots[i]], spans[2 * slots[i] + 1]);
    }
  }

  writePlacement(out: BitWriter, tier: number, slot: number): void {
    writePlacement(out, this.#sim.components.Identity.id[slot], tier, this.#streams[tier].states, slot * STATE_LENGTH);
  }
}
