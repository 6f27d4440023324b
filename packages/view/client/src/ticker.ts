import { TICK_MS } from './view-clock.ts';

/** The server queues half a second of input, so catching up any further would only have some dropped. */
const CATCH_UP_TICKS_MAX = 10;

/** Calls back with the times at which ticks fell due, usually one, until the returned function is called. */
export function startTicker(onTicks: (dueMs: number[]) => void): () => void {
  let nextMs = performance.now() + TICK_MS;
  let timer = setTimeout(wake, TICK_MS);

  function wake(): void {
    const nowMs = performance.now();
    const due: number[] = [];
    for (nextMs = Math.max(nextMs, nowMs - (CATCH_UP_TICKS_MAX - 1) * TICK_MS); nextMs <= nowMs + 1; nextMs += TICK_MS)
      due.push(nextMs);
    timer = setTimeout(wake, nextMs - nowMs);
    if (due.length > 0) onTicks(due);
  }

  return () => clearTimeout(timer);
}
