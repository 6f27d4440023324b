import type { NodeId } from '../types.ts';

/** What carries a bus's packets. It may lose any of them, and keeps the rest in order. */
export interface Broker {
  readonly isConnected: boolean;
  /** The largest packet that it takes. */
  readonly packetBytesMax: number;
  /** To one node, or without `to` to all the others. */
  post(packet: Uint8Array, to?: NodeId): void;
  onPacket(listener: (packet: Uint8Array) => void): void;
}
