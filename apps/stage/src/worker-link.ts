import { chunksKeyOf } from '@portalspace/client';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { Jobs } from './worker/jobs.ts';
import type { MapOrder } from './worker/map.ts';
import type { WorldAddress } from './worker/world.ts';

interface Running {
  worker: Worker;
  link: BirpcReturn<Jobs>;
}

/** Each world's files have a worker of their own, so that ending it frees all that was read of them. */
const workers = new Map<string, Running>();

/** The instances of a template have the same. */
export const filesKeyOf = (world: WorldAddress): string => chunksKeyOf(world);

function startWorker(key: string): Running {
  const worker = new Worker(new URL('./worker/worker.ts', import.meta.url), { type: 'module' });
  const link = createBirpc<Jobs>(
    {},
    {
      post: (message) => worker.postMessage(message),
      on: (listener) => worker.addEventListener('message', ({ data }) => listener(data)),
      timeout: -1, // downloads have their own
    },
  );
  // A job's errors go to its caller, so this is a script failing to arrive. The next job tries again.
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    worker.terminate();
    if (workers.get(key)?.worker === worker) workers.delete(key);
    link.$close(new Error("The page's worker could not start."));
  });
  workers.set(key, { worker, link });
  return { worker, link };
}

/** Ends the workers of all other worlds. Their jobs never answer, so that nobody tries them again. */
export function keepWorkers(keys: readonly string[]): void {
  for (const [key, { worker }] of workers) {
    if (keys.includes(key.split('\n')[0])) continue;
    worker.terminate();
    workers.delete(key);
  }
}

type Arguments<Job extends keyof Jobs> = Parameters<Jobs[Job]> extends [unknown, ...infer Rest] ? Rest : [];

type JobRunner = (job: keyof Jobs, args: [WorldAddress, ...unknown[]]) => Promise<unknown>;

let run: JobRunner = (job, args) => {
  const key = filesKeyOf(args[0]);
  const { link } = workers.get(key) ?? startWorker(key);
  return link.$callRaw({ method: job, args });
};

/** For a thread that is no page's, and has no workers. */
export function runJobsWith(runner: JobRunner): void {
  run = runner;
}

/** Runs a job in the world's worker, which starts with the first. */
export function runJob<Job extends keyof Jobs>(
  job: Job,
  { source, libraries, materials }: WorldAddress,
  ...args: Arguments<Job>
): ReturnType<Jobs[Job]> {
  return run(job, [{ source, libraries, materials }, ...args]) as ReturnType<Jobs[Job]>;
}

/** A planet's map has workers of its own, one for each `lane`, so that the ground never waits for it. */
export function runMapJob(
  { source, libraries, materials }: WorldAddress,
  lane: number,
  order: MapOrder,
): Promise<unknown> {
  const address = { source, libraries, materials };
  const key = `${filesKeyOf(address)}\n${lane}`;
  return (workers.get(key) ?? startWorker(key)).link.map(address, order);
}
