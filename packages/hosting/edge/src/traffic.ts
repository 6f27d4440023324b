import type { Logger } from '@portalspace/common';

/** A flood of one kind of refusal gives one line in the log this often. */
const LOG_PERIOD_MS = 10_000;

/** One edge process, as of its latest report. */
export interface EdgeStatus {
  pid: number;
  connections: number;
  /** The share of its time that it was not idle. */
  load: number;
}

/** What a socket adds to. */
export type SocketTraffic = Pick<Traffic, 'socketBytesSent' | 'socketBytesReceived' | 'refuse'>;

/** Running totals, those of edges included. They are plain numbers, so that counting costs a message one addition. */
export class Traffic {
  connections = 0;
  socketBytesSent = 0;
  socketBytesReceived = 0;
  httpBytesSent = 0;
  edges: readonly EdgeStatus[] = [];
  edgeCpuSeconds = 0;
  edgeFailures = 0;
  /** By code. Codes are the server's own words, so there are few. */
  readonly refusals = new Map<string, number>();
  readonly #log: Logger;
  readonly #loggedMs = new Map<string, number>();

  constructor(log: Logger) {
    this.#log = log;
  }

  refuse(code: string, address: string, message: string, times = 1): void {
    const total = (this.refusals.get(code) ?? 0) + times;
    this.refusals.set(code, total);
    const nowMs = performance.now();
    if (nowMs - (this.#loggedMs.get(code) ?? -Infinity) < LOG_PERIOD_MS) return;
    this.#loggedMs.set(code, nowMs);
    this.#log.info({ code, address, total }, `Refused: ${message}`);
  }
}
