// Long computations that can be run at once, or in slices between ticks.
import type { Pacer } from '@portalspace/space';
import { LRUCache } from 'lru-cache';

/** It yields how much it has just done, in units of about one sample of the land. */
export type Job<Result> = Generator<number, Result, void>;

/** A sample where none has been taken before costs as much as so many of a pacer's units. */
const PACER_UNITS = 3;

export function runNow<Result>(job: Job<Result>): Result {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
  }
}

export async function runPaced<Result>(job: Job<Result>, pace: Pacer): Promise<Result> {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
    const pause = pace(PACER_UNITS * step.value);
    if (pause) await pause;
  }
}

/** Keeps the latest results. Those who ask for one that is under way take turns at the same job. */
export function remembered<Result>(max: number, start: (key: number) => Job<Result>): (key: number) => Job<Result> {
  const kept = new LRUCache<number, { job?: Job<Result>; result?: Result }>({ maxSize: max, sizeCalculation: () => 1 });
  return function* (key) {
    let entry = kept.get(key);
    if (!entry) kept.set(key, (entry = { job: start(key) }));
    while (entry.job) {
      const step = entry.job.next();
      if (step.done) [entry.job, entry.result] = [undefined, step.value];
      else yield step.value;
    }
    return entry.result!;
  };
}
