import { init } from 'recast-navigation';
import type { Pathfinder, Surveyor } from './pathfinder.ts';
import { Planner } from './planner.ts';

export type Planning = Omit<Pathfinder, 'close'>;

/** What a path-finding thread does. Queries and changes are taken strictly in order. */
export function startPlanning(survey: Surveyor): Planning {
  // A job that throws is left unhandled, to end the thread, since Recast may have aborted.
  let queue = init().then(() => new Planner(survey));
  const enqueue = (job: (planner: Planner) => unknown): void =>
    void (queue = queue.then(async (planner) => (await job(planner), planner)));
  return {
    find: (query) => new Promise((resolve) => enqueue((planner) => planner.find(query).then(resolve))),
    forget: (box) => enqueue((planner) => planner.forget(box)),
  };
}
