import { TICKS_PER_SECOND } from '@portalspace/protocol';
import type { Clock, Timers } from './timers.ts';

const DELAY_SECONDS_MAX = 60;
/** A failure after this long without one counts as the first. */
const QUIET_TICKS = 10 * 60 * TICKS_PER_SECOND;

/** When to start a built-in plugin again, since nobody will mend and save one: at once, and then ever more slowly. */
export class Restarts {
  readonly #clock: Clock;
  readonly #timers: Timers;
  readonly #byName = new Map<string, { count: number; inARow: number; tick: number }>();

  constructor(clock: Clock, timers: Timers) {
    this.#clock = clock;
    this.#timers = timers;
  }

  countOf(name: string): number {
    return this.#byName.get(name)?.count ?? 0;
  }

  schedule(name: string, restart: () => void): void {
    const { tick } = this.#clock;
    const last = this.#byName.get(name);
    const inARow = last && tick - last.tick < QUIET_TICKS ? last.inARow + 1 : 0;
    this.#byName.set(name, { count: this.countOf(name) + 1, inARow, tick });
    if (inARow === 0) restart();
    else this.#timers.set(Math.min(DELAY_SECONDS_MAX, 2 ** inARow) * TICKS_PER_SECOND, restart);
  }
}
