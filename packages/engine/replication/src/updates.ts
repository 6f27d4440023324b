import {
  type BitReader,
  BitWriter,
  FAR_PERIOD_TICKS,
  HEADING_STEPS,
  RATE,
  readUpdate,
  State,
  STATE_LENGTH,
  writeUpdate,
} from '@portalspace/protocol';

/** The code of the one-bit update that says "as before". */
const AS_BEFORE = 1;
const NO_ORIGIN = [0, 0, 0] as const;

export function lengthened<Numbers extends Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array>(
  numbers: Numbers,
  length: number,
): Numbers {
  const longer = new (numbers.constructor as new (length: number) => Numbers)(length);
  longer.set(numbers);
  return longer;
}

/**
 * Each entity's update for one tier, encoded once. A snapshot is put together from copies of these bits. A slot that
 * is given no update keeps its last, so it must have come to rest.
 */
export class TierUpdates {
  /** What everyone who has an entity in this tier knows of it. */
  states = new Int32Array(0);
  /** This tick's updates, one after another. */
  readonly bits = new BitWriter();
  /** For each slot, its update as one integer, if it is short enough. Nearly all are. */
  #codes = new Int32Array(0);
  /** For each other slot, the first bit of its update and the bit after its last. */
  #spans = new Uint32Array(0);

  reserve(slots: number): void {
    if (slots <= this.#codes.length) return;
    this.states = lengthened(this.states, slots * STATE_LENGTH);
    this.#codes = lengthened(this.#codes, slots);
    this.#spans = lengthened(this.#spans, 2 * slots);
  }

  /** Takes a slot to the state at `from` in `next`. */
  write(slot: number, next: Int32Array, from: number): void {
    const start = this.bits.length;
    writeUpdate(this.bits, this.states, slot * STATE_LENGTH, next, from);
    this.#index(slot, start, this.bits.length);
  }

  /** Takes a slot's update from a reader of the bytes that `bits` was loaded with. */
  read(slot: number, reader: BitReader): void {
    const start = reader.position;
    readUpdate(reader, this.states, NO_ORIGIN, slot * STATE_LENGTH);
    this.#index(slot, start, reader.position);
  }

  /** For a tier that nobody has been sent yet. */
  forgetUpdates(): void {
    this.#codes.fill(AS_BEFORE);
  }

  /** Starts a slot of the far tier from its near state, as that must have been so many ticks ago. */
  deriveFar(slot: number, near: Int32Array, ticksAgo: number): void {
    const { states } = this;
    const at = slot * STATE_LENGTH;
    for (let i = at; i < at + STATE_LENGTH; i++) states[i] = near[i];
    for (let i = at; i < at + RATE; i++) {
      states[i] -= ticksAgo * near[i + RATE];
      states[i + RATE] *= FAR_PERIOD_TICKS;
    }
    states[at + State.heading] &= HEADING_STEPS - 1;
    states[at + RATE + State.heading] = 0;
    this.#codes[slot] = AS_BEFORE;
  }

  /** Appends the updates of the first `count` slots. */
  copyTo(out: BitWriter, slots: Int32Array, count: number): void {
    for (let i = 0; (i = out.putCodes(this.#codes, slots, i, count)) < count; i++)
      out.copy(this.bits, this.#spans[2 * slots[i]], this.#spans[2 * slots[i] + 1]);
  }

  #index(slot: number, start: number, end: number): void {
    if ((this.#codes[slot] = this.bits.codeOf(start, end)) !== 0) return;
    this.#spans[2 * slot] = start;
    this.#spans[2 * slot + 1] = end;
  }
}
