import { TICKS_PER_SECOND } from '@portalspace/protocol';

export interface Clock {
  nowMs(): number;
  /** Returns a function that cancels it. */
  schedule(callback: () => void, delayMs: number): () => void;
}

export const systemClock: Clock = {
  nowMs: () => performance.now(),
  schedule(callback, delayMs) {
    const timer = setTimeout(callback, delayMs);
    return () => clearTimeout(timer);
  },
};

const TICK_MS = 1000 / TICKS_PER_SECOND;
/** After a longer hold-up the rest of the lost time is given up, so that a slow server cannot fall ever further behind. */
export const CATCH_UP_TICKS_MAX = 5;

/** Calls `tick` 30 times a second until the returned function is called. Sockets get a turn between any two ticks. */
export function startTickLoop(clock: Clock, tick: () => void): () => void {
  let lastMs = clock.nowMs();
  let owedMs = 0;
  let stopped = false;

  function wake(): void {
    const nowMs = clock.nowMs();
    owedMs = Math.min(owedMs + nowMs - lastMs, CATCH_UP_TICKS_MAX * TICK_MS);
    lastMs = nowMs;
    // Timers round to the millisecond, and waking twice for one tick would cost more than being that much early.
    if (owedMs >= TICK_MS - 1) {
      owedMs -= TICK_MS;
      tick();
    }
    if (!stopped) cancel = clock.schedule(wake, Math.max(0, TICK_MS - owedMs - (clock.nowMs() - nowMs)));
  }

  let cancel = clock.schedule(wake, TICK_MS);
  return () => {
    stopped = true;
    cancel();
  };
}
