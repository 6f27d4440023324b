import { callParent } from '@portalspace/common/node';
import { init } from 'recast-navigation';
import type { Pathfinder, Surveyor } from '../pathfinder.ts';
import { Planner } from '../planner.ts';

export type NavWorker = Omit<Pathfinder, 'close'>;

await init();
const planner = new Planner((square) => parent.survey(square));

/** Queries and changes are taken strictly in order. One that throws ends the worker, since Recast may have aborted. */
let queue: Promise<unknown> = Promise.resolve();
const enqueue = (job: () => unknown): void => void (queue = queue.then(job));

const offered: NavWorker = {
  find: (query) => new Promise((resolve) => enqueue(() => planner.find(query).then(resolve))),
  forget: (box) => enqueue(() => planner.forget(box)),
};
const parent = callParent<{ survey: Surveyor }>(offered, { isBatched: true });
