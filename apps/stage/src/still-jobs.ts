import { runJobsWith } from './worker-link.ts';
import { jobs } from './worker/jobs.ts';

/** The jobs of a thread that draws pictures of one world, with no worker to send them to. */
export interface StillJobs {
  /** Resolves when none is running. */
  idle(): Promise<void>;
  /** Call before each picture. What the last two were made of is kept, and the rest is forgotten. */
  age(): void;
}

const PICTURES_REMEMBERED = 2;

const withMaps = (_: string, value: unknown): unknown => (value instanceof Map ? [...value] : value);

/** Answers come in the order of asking, so that a picture does not depend on which was quicker, or was remembered. */
export function runJobsHere(): StillJobs {
  const results = new Map<string, { result: Promise<unknown>; picture: number }>();
  let last: Promise<unknown> = Promise.resolve();
  let picture = 0;

  runJobsWith((job, args) => {
    const key = JSON.stringify([job, args.slice(1)], withMaps);
    const result = results.get(key)?.result ?? (jobs[job] as (...given: unknown[]) => Promise<unknown>)(...args);
    results.set(key, { result, picture });
    const answered = Promise.allSettled([last, result]).then(() => result);
    last = answered.catch(() => results.delete(key));
    return answered;
  });

  return {
    async idle() {
      for (let awaited; awaited !== last;) {
        await (awaited = last);
        await new Promise((resolve) => setTimeout(resolve));
      }
    },
    age() {
      for (const [key, kept] of results) if (picture - kept.picture >= PICTURES_REMEMBERED) results.delete(key);
      picture++;
    },
  };
}
