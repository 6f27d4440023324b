import type { ClientMessage } from '@portalspace/protocol';

/** Measures a link's round trip and incoming bytes, once a second. */
export class LinkMeter {
  roundTripMs = 0;
  bytesPerSecond = 0;
  #bytes = 0;
  #countedSinceMs = performance.now();

  countFrame(bytes: number): void {
    this.#bytes += bytes;
  }

  /** Ends a second of counting, and returns a ping to send. Its nonce is the time. */
  probe(nowMs: number): ClientMessage<'ping'> {
    this.bytesPerSecond = (1000 * this.#bytes) / Math.max(1, nowMs - this.#countedSinceMs);
    this.#bytes = 0;
    this.#countedSinceMs = nowMs;
    return { type: 'ping', nonce: nowMs & 0xffff };
  }

  countPong(nonce: number, nowMs: number): void {
    this.roundTripMs = (nowMs - nonce) & 0xffff;
  }
}
