import { LRUCache } from 'lru-cache';
import { type Rate, RateLimit } from './rate-limit.ts';

/** Beyond this the key that tried longest ago starts afresh. */
const KEYS_MAX = 100_000;

/** A rate limit for each of many addresses or accounts. */
export class Attempts {
  readonly #rate: Rate;
  readonly #limits = new LRUCache<string, RateLimit>({ maxSize: KEYS_MAX, sizeCalculation: () => 1 });

  constructor(rate: Rate) {
    this.#rate = rate;
  }

  take(key: string): boolean {
    const nowMs = performance.now();
    const limit = this.#limits.get(key) ?? new RateLimit(this.#rate, nowMs);
    this.#limits.set(key, limit);
    return limit.take(nowMs);
  }

  /** Whether `take` would succeed. */
  allows(key: string): boolean {
    return this.#limits.get(key)?.allows(performance.now()) ?? true;
  }

  forgive(key: string): void {
    this.#limits.delete(key);
  }
}
