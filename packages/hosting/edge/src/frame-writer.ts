import type { Writable } from 'node:stream';
import { TICKS_PER_SECOND } from '@portalspace/protocol';

const FINAL_BINARY = 0x82;
const Length = { shortMax: 125, in16Bits: 126, in64Bits: 127 } as const;

/**
 * A whole binary WebSocket frame, as a server sends it (RFC 6455, section 5.2), after any that go before it. ws would
 * write the header and the payload apart, which costs more, for each client on every tick.
 */
function binaryFrame(payload: Uint8Array, before: Buffer | undefined): Buffer {
  const { length } = payload;
  const at = before?.length ?? 0;
  const header = length <= Length.shortMax ? 2 : length <= 0xffff ? 4 : 10;
  const frame = Buffer.allocUnsafe(at + header + length);
  if (before) frame.set(before);
  frame[at] = FINAL_BINARY;
  frame[at + 1] = header === 2 ? length : header === 4 ? Length.in16Bits : Length.in64Bits;
  if (header === 4) frame.writeUInt16BE(length, at + 2);
  if (header === 10) frame.writeBigUInt64BE(BigInt(length), at + 2);
  frame.set(payload, at + header);
  return frame;
}

/** The share of a tick's 33 ms (averaged over about a second) from which frames are paired. Pairing shortens ticks, so it ends only at half of this. */
const PAIRING_LOAD = 1 / 3;

/**
 * Writing to sockets is most of what a crowded tick costs, whatever the size of a write. A tick's frames are all made
 * first and written afterwards, since each trip to the kernel empties the processor's caches. On a busy server a
 * client's frame also waits for the next tick's, and the two share one write. Half of the clients wait on each tick.
 */
export class WriteScheduler {
  readonly #nowMs: () => number;
  readonly #pairingLoad: number;
  /** By turn: the writers that hold frames. */
  readonly #holding: FrameWriter[][] = [[], []];
  #isInTick = false;
  #isPairing = false;
  #load = 0;
  #turn = 0;
  #writersMade = 0;

  constructor(nowMs: () => number, pairingLoad = PAIRING_LOAD) {
    this.#nowMs = nowMs;
    this.#pairingLoad = pairingLoad;
  }

  createWriter(stream: Writable, isOpen: () => boolean): FrameWriter {
    const holding = this.#holding[this.#writersMade++ % 2];
    let held: Buffer | undefined;
    const writer: FrameWriter = {
      write: (payload) => {
        if (this.#isInTick && !held) holding.push(writer);
        held = binaryFrame(payload, held);
        if (!this.#isInTick) writer.flush();
      },
      flush() {
        if (held && isOpen()) stream.write(held);
        held = undefined;
      },
    };
    return writer;
  }

  /** Runs a tick, and then writes. No frame waits past the end of the tick after its own. */
  during(tick: () => void): void {
    const startMs = this.#nowMs();
    this.#isInTick = true;
    tick();
    this.#isInTick = false;
    this.#turn ^= 1;
    this.#flush(this.#turn);
    if (!this.#isPairing) this.#flush(this.#turn ^ 1);
    const share = Math.min(1, ((this.#nowMs() - startMs) * TICKS_PER_SECOND) / 1000);
    this.#load += (share - this.#load) / TICKS_PER_SECOND;
    this.#isPairing = this.#load > (this.#isPairing ? this.#pairingLoad / 2 : this.#pairingLoad);
  }

  #flush(turn: number): void {
    for (const writer of this.#holding[turn]) writer.flush();
    this.#holding[turn].length = 0;
  }
}

/** Sends one client's frames, in order. */
export interface FrameWriter {
  write(payload: Uint8Array): void;
  /** Writes a frame that is waiting. Call it before sending by any other way. */
  flush(): void;
}
