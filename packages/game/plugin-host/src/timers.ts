import { TICKS_PER_SECOND } from '@portalspace/protocol';
import { check, seconds as secondsSchema } from './checks.ts';
import type { Owner } from './owner.ts';

/** The world's time. */
export interface Clock {
  readonly tick: number;
}

interface Timer {
  owner: Owner | undefined;
  dueTick: number;
  periodTicks: number | undefined;
  fire(): void;
}

export function ticksIn(seconds: number): number {
  if (!(Number.isFinite(seconds) && seconds >= 0)) check(secondsSchema, seconds, 'seconds');
  return Math.max(1, Math.round(seconds * TICKS_PER_SECOND));
}

/** Steps that are due on a later tick. */
export class Timers {
  readonly #clock: Clock;
  readonly #byTick = new Map<number, Set<Timer>>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Returns a function that cancels it. A timer with an owner waits for its plugin to be running. */
  set(ticks: number, fire: () => void, owner?: Owner, repeats = false): () => void {
    const timer = { owner, dueTick: 0, periodTicks: repeats ? ticks : undefined, fire };
    this.#schedule(timer, ticks);
    return () => {
      const timers = this.#byTick.get(timer.dueTick);
      if (timers?.delete(timer) && timers.size === 0) this.#byTick.delete(timer.dueTick);
    };
  }

  /** Call once a tick. */
  update(): void {
    const due = this.#byTick.get(this.#clock.tick);
    if (!due) return;
    for (const timer of due) {
      const waits = timer.owner?.plugin.state === 'starting';
      if (waits || timer.periodTicks) this.#schedule(timer, waits ? 1 : timer.periodTicks!);
      if (!waits) timer.fire();
    }
    this.#byTick.delete(this.#clock.tick);
  }

  #schedule(timer: Timer, ticks: number): void {
    timer.dueTick = this.#clock.tick + ticks;
    this.#byTick.set(timer.dueTick, (this.#byTick.get(timer.dueTick) ?? new Set<Timer>()).add(timer));
  }
}
