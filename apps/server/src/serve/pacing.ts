import { setImmediate as nextTurn } from 'node:timers/promises';

/** How long loading may hold the thread before a tick that is due gets its turn. */
const SLICE_MS = 2;

/** Returns a function to await between steps of long work. Waiters go on one at a time, and only while the slice lasts. */
export function createPause(): () => Promise<void> {
  let queue = Promise.resolve();
  let sliceStartMs = 0;
  async function yieldIfDue(): Promise<void> {
    if (performance.now() - sliceStartMs < SLICE_MS) return;
    await nextTurn();
    sliceStartMs = performance.now();
  }
  return () => (queue = queue.then(yieldIfDue));
}
