// What one script has others do, through events and services. That is not taken from their fuel, or a flood would stop them.
import type { Machine } from './machine.ts';
import type { Pool } from './pool.ts';

/** That of the script whose code is running. */
let innermost: Errands | undefined;

export class Errands {
  readonly #machine: Machine;
  /** It pays for them too. */
  readonly #pool: Pool | undefined;
  /** What other scripts may still burn for this one in this tick. */
  #fuel = 0;

  constructor(machine: Machine, pool: Pool | undefined) {
    this.#pool = pool;
    this.#machine = machine;
  }

  /** They may burn half as much as it may itself. */
  refuel(tank: number): void {
    this.#fuel = tank / 2;
  }

  /** Before a call that may reach another script. */
  assertAffordable(): void {
    if (this.#fuel <= 0 || this.#pool?.isSpent)
      throw new RangeError('This script has had other scripts do too much in this tick. Spread its calls over more.');
  }

  /** Runs this script's code. If another script has led to that, this one gets its fuel back. */
  run<Result>(work: () => Result): Result {
    const [caller, machine] = [innermost, this.#machine];
    const { fuel } = machine.lua;
    const before = caller && caller !== this && caller.#fuel > 0 ? fuel.value : undefined;
    // oxlint-disable-next-line no-this-alias
    innermost = this;
    try {
      return work();
    } finally {
      innermost = caller;
      if (before !== undefined && !machine.fault && !machine.isSpent) {
        caller!.#fuel -= before - fuel.value;
        caller!.#pool?.spend(before - fuel.value);
        fuel.value = before;
      }
    }
  }
}
