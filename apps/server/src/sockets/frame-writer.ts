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

/** Shares of a tick's 33 ms, averaged over about a second. Pairing shortens ticks, so it ends well below where it starts. */
const PAIRING_LOAD = { start: 1 / 3, end: 1 / 6 } as const;

/**
 * Writing to sockets is most of what a crowded tick costs, whatever the size of a write. So on a busy server a client's
 * frame waits for the next tick's, and the two share one write. Half of the clients wait on each tick.
 */
export class WritePairing {
  #load = 0;
  #isOn = false;
  #turn = 0;
  #writersMade = 0;
  /** By turn: those who hold a frame. */
  readonly #holding: FrameWriter[][] = [[], []];

  createWriter(stream: Writable, isOpen: () => boolean): FrameWriter {
    const turn = this.#writersMade++ % 2;
    let held: Buffer | undefined;
    const writer: FrameWriter = {
      write: (payload) => {
        const mayWait = this.#isOn && this.#turn === turn && !held;
        held = binaryFrame(payload, held);
        if (mayWait) this.#holding[turn].push(writer);
        else writer.flush();
      },
      flush() {
        if (held && isOpen()) stream.write(held);
        held = undefined;
      },
    };
    return writer;
  }

  /** Call after each tick, with how long it took. No frame waits past the end of the tick after its own. */
  endTick(tookMs: number): void {
    this.#load += (Math.min(1, (tookMs * TICKS_PER_SECOND) / 1000) - this.#load) / TICKS_PER_SECOND;
    this.#isOn = this.#load > (this.#isOn ? PAIRING_LOAD.end : PAIRING_LOAD.start);
    this.#turn ^= 1;
    const overdue = this.#holding[this.#turn];
    for (const writer of overdue) writer.flush();
    overdue.length = 0;
  }
}

/** Sends one client's frames, in order. */
export interface FrameWriter {
  write(payload: Uint8Array): void;
  /** Writes a frame that is waiting. Call it before sending by any other way. */
  flush(): void;
}
