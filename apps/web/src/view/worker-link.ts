import { type BirpcReturn, createBirpc } from 'birpc';
import type { Jobs } from './worker/jobs.ts';
import type { WorldAddress } from './worker/world.ts';

let link: BirpcReturn<Jobs> | undefined;

function startWorker(): BirpcReturn<Jobs> {
  const worker = new Worker(new URL('./worker/worker.ts', import.meta.url), { type: 'module' });
  const started = createBirpc<Jobs>(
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
    if (link === started) link = undefined;
    started.$close(new Error("The page's worker could not start."));
  });
  return started;
}

type Arguments<Job extends keyof Jobs> = Parameters<Jobs[Job]> extends [unknown, ...infer Rest] ? Rest : [];

/** Runs a job in the page's one worker, which starts with the first. */
export function runJob<Job extends keyof Jobs>(
  job: Job,
  { source, libraries }: WorldAddress,
  ...args: Arguments<Job>
): ReturnType<Jobs[Job]> {
  return (link ??= startWorker()).$callRaw({ method: job, args: [{ source, libraries }, ...args] }) as ReturnType<
    Jobs[Job]
  >;
}
