// What several evaluators have between them, so that many small scripts cannot add up to a large one.
import type { PoolLimits } from '@portalspace/plugin-host';

/** What is left of a rate, for each recipient. */
export type Levels = WeakMap<object, { left: number; tick: number }>;

const pools = new WeakMap<PoolLimits, Pool>();

export class Pool {
  readonly limits: PoolLimits;
  readonly levels: { lines: Levels; bytes: Levels } = { lines: new WeakMap(), bytes: new WeakMap() };
  #tick = -1;
  #spent = 0;

  private constructor(limits: PoolLimits) {
    this.limits = limits;
  }

  /** The same object always gives the same pool. */
  static of(limits: PoolLimits): Pool {
    if (!pools.has(limits)) pools.set(limits, new Pool(limits));
    return pools.get(limits)!;
  }

  get isSpent(): boolean {
    return this.#spent >= this.limits.fuel;
  }

  /** How much of the `wanted` fuel a member gets in this tick. */
  grant(tick: number, wanted: number): number {
    if (tick !== this.#tick) [this.#tick, this.#spent] = [tick, 0];
    return Math.min(wanted, Math.max(this.limits.leastFuel, this.limits.fuel - this.#spent));
  }

  spend(fuel: number): void {
    this.#spent += Math.max(0, fuel);
  }
}
