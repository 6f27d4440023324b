// Fetching, parsing and meshing happen here, off the page's thread.
import { type JobAnswer, type JobRequest, jobs } from './jobs.ts';

async function answer({ ticket, job, args }: JobRequest): Promise<JobAnswer> {
  try {
    return { ticket, value: await (jobs[job] as (...args: unknown[]) => Promise<unknown>)(...args) };
  } catch (error) {
    return { ticket, error: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener('message', ({ data }: MessageEvent<JobRequest>) => {
  void answer(data).then((reply) => postMessage(reply));
});
