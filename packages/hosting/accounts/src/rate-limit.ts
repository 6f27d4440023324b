export interface Rate {
  perSecond: number;
  burst: number;
}

/** A token bucket. */
export class RateLimit {
  readonly #rate: Rate;
  #tokens: number;
  #filledMs: number;

  constructor(rate: Rate, nowMs: number) {
    this.#rate = rate;
    this.#tokens = rate.burst;
    this.#filledMs = nowMs;
  }

  /** Whether `take` would succeed. */
  allows(nowMs: number, cost = 1): boolean {
    const { perSecond, burst } = this.#rate;
    this.#tokens = Math.min(burst, this.#tokens + ((nowMs - this.#filledMs) * perSecond) / 1000);
    this.#filledMs = nowMs;
    return this.#tokens >= cost;
  }

  take(nowMs: number, cost = 1): boolean {
    if (!this.allows(nowMs, cost)) return false;
    this.#tokens -= cost;
    return true;
  }
}
