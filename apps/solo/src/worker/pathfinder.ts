import type { Pathfinder, Surveyor } from '@portalspace/nav';
import type { Planning } from '@portalspace/nav/planning';
import type { BirpcReturn } from 'birpc';
import { linkTo } from '../link.ts';

/** Finds paths in a worker, which starts with the first query. If it fails, its queries are rejected and the next starts another. */
export function startPathfinder(survey: Surveyor, onDeath: (error: Error) => void): Pathfinder {
  let running: { worker: Worker; link: BirpcReturn<Planning, object> } | undefined;

  function stop(error: Error): void {
    running?.worker.terminate();
    running?.link.$close(error);
    running = undefined;
  }

  function start(): NonNullable<typeof running> {
    const worker = new Worker(new URL('./path-worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('error', (event) => {
      const error = new Error('The path-finding worker stopped');
      event.preventDefault();
      stop(error);
      onDeath(error);
    });
    return { worker, link: linkTo<Planning>(worker, { survey }) };
  }

  return {
    find: (query) => (running ??= start()).link.find(query),
    forget: (box) => void running?.link.forget.asEvent(box),
    close: () => Promise.resolve(stop(new Error('The world has closed.'))),
  };
}
