// What a server and its edge process say over Node's IPC, beside their channel.

/** The channel's pipe, in the edge process. */
export const CHANNEL_FD = 4;
export const REPORT_PERIOD_MS = 250;

/** Comes with the handle of a socket. The edge answers by asking for a seat. */
export interface Offer {
  address: string;
}

/** What has happened since the last one. It also shows that the edge is alive. */
export interface Report {
  bytesSent: number;
  bytesReceived: number;
  /** The latest of each code. */
  refusals: [code: string, address: string, message: string, times: number][];
  ticks: number;
  cpuSeconds: number;
  /** The share of the time that it was not idle. */
  load: number;
}
