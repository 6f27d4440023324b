import type { JobAnswer, JobRequest, Jobs } from './worker/jobs.ts';

const waiting = new Map<number, (answer: JobAnswer) => void>();
let worker: Worker | undefined;
let tickets = 0;

function startWorker(): Worker {
  const started = new Worker(new URL('./worker/worker.ts', import.meta.url), { type: 'module' });
  started.addEventListener('message', ({ data }: MessageEvent<JobAnswer>) => waiting.get(data.ticket)?.(data));
  // Jobs catch their own errors, so this is the script failing to arrive. The next job tries again.
  started.addEventListener('error', () => {
    started.terminate();
    worker = undefined;
    for (const [ticket, settle] of waiting) settle({ ticket, error: "The page's worker could not start." });
  });
  return started;
}

/** Runs a job in the page's one worker, which starts with the first. */
export function runJob<Job extends keyof Jobs>(job: Job, ...args: Parameters<Jobs[Job]>): ReturnType<Jobs[Job]> {
  const request: JobRequest = { ticket: tickets++, job, args };
  return new Promise<unknown>((resolve, reject) => {
    waiting.set(request.ticket, (answer) => {
      waiting.delete(answer.ticket);
      if ('error' in answer) reject(new Error(answer.error));
      else resolve(answer.value);
    });
    (worker ??= startWorker()).postMessage(request);
  }) as ReturnType<Jobs[Job]>;
}
