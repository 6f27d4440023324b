import type { Logger } from '@portalspace/common';

/** A flood of one kind of refusal gives one line in the log this often. */
const LOG_PERIOD_MS = 10_000;

/** Running totals. They are plain numbers, so that counting costs a message one addition. */
export class Traffic {
  connections = 0;
  /** The edge processes that are running. */
  edges = 0;
  socketBytesSent = 0;
  socketBytesReceived = 0;
  httpBytesSent = 0;
  /** By code. Codes are the server's own words, so there are few. */
  readonly refusals = new Map<string, number>();
  readonly #log: Logger;
  readonly #loggedMs = new Map<string, number>();

  constructor(log: Logger) {
    this.#log = log;
  }

  refuse(code: string, address: string, message: string): void {
    const total = (this.refusals.get(code) ?? 0) + 1;
    this.refusals.set(code, total);
    const nowMs = performance.now();
    if (nowMs - (this.#loggedMs.get(code) ?? -Infinity) < LOG_PERIOD_MS) return;
    this.#loggedMs.set(code, nowMs);
    this.#log.info({ code, address, total }, `Refused: ${message}`);
  }
}
