import { isShared, RateLimit } from '@portalspace/accounts';
import type { Result } from '@portalspace/common';
import { LRUCache } from 'lru-cache';

export interface CapacitySettings {
  maxConnections: number;
  maxConnectionsPerAddress?: number;
}

/** Room for a LAN party behind one router. */
const CONNECTIONS_PER_ADDRESS = 256;
/** These outlast a connection, so that coming back gains a flooder nothing. */
export const ADDRESS_CHAT_RATE = { perSecond: 20, burst: 1000 };
const ADDRESS_JOINS_PER_SECOND = 10;
const ADDRESS_JOIN_BURST_SPARE = 100;
const ADDRESSES_REMEMBERED_MAX = 10_000;

/** A local address has no limit unless one is set: it may be the operator's bots, or a gateway with everyone behind it. */
export function connectionsAllowedFrom(address: string, { maxConnectionsPerAddress }: CapacitySettings): number {
  return maxConnectionsPerAddress ?? (isShared(address) ? Infinity : CONNECTIONS_PER_ADDRESS);
}

/** How many of something each address has open. It forgets those that have none. */
export class OpenCounts {
  readonly #counts = new Map<string, number>();

  of(address: string): number {
    return this.#counts.get(address) ?? 0;
  }

  add(address: string, change: 1 | -1): void {
    const count = this.of(address) + change;
    if (count > 0) this.#counts.set(address, count);
    else this.#counts.delete(address);
  }
}

export interface Slot {
  /** Shared by every connection from the address. */
  chat: RateLimit | undefined;
  release(): void;
}

export const CAPACITY_REFUSALS = {
  server_full: 'The server is full. Try again later.',
  address_full: 'Too many connections come from your address. Close some, or ask the host to raise the limit.',
  joining_too_fast: 'Too many connections have just come from your address. Wait a moment.',
};

/** Decides whether there is room for one more socket. */
export class Capacity {
  readonly #settings: CapacitySettings;
  readonly #open = new OpenCounts();
  readonly #rates = new LRUCache<string, { joins: RateLimit; chat: RateLimit }>({ max: ADDRESSES_REMEMBERED_MAX });
  #total = 0;

  constructor(settings: CapacitySettings) {
    this.#settings = settings;
  }

  claim(address: string, nowMs: number): Result<Slot, keyof typeof CAPACITY_REFUSALS> {
    const allowed = connectionsAllowedFrom(address, this.#settings);
    if (this.#total >= this.#settings.maxConnections) return { ok: false, code: 'server_full' };
    if (this.#open.of(address) >= allowed) return { ok: false, code: 'address_full' };
    const rates = allowed === Infinity ? undefined : this.#ratesOf(address, allowed, nowMs);
    if (rates && !rates.joins.take(nowMs)) return { ok: false, code: 'joining_too_fast' };
    this.#count(address, 1);
    return { ok: true, value: { chat: rates?.chat, release: () => this.#count(address, -1) } };
  }

  #count(address: string, change: 1 | -1): void {
    this.#total += change;
    this.#open.add(address, change);
  }

  #ratesOf(address: string, allowed: number, nowMs: number): { joins: RateLimit; chat: RateLimit } {
    const burst = 2 * allowed + ADDRESS_JOIN_BURST_SPARE;
    const rates = this.#rates.get(address) ?? {
      joins: new RateLimit({ perSecond: ADDRESS_JOINS_PER_SECOND, burst }, nowMs),
      chat: new RateLimit(ADDRESS_CHAT_RATE, nowMs),
    };
    this.#rates.set(address, rates);
    return rates;
  }
}
