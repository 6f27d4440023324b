import { Worker } from 'node:worker_threads';
import { builtFile } from '@portalspace/common/node';
import type { Pathfinder, PathQuery, Surveyor } from '../pathfinder.ts';
import type { FromWorker, ToWorker } from './messages.ts';

/** A worker cannot load TypeScript, so the sources start the built one too. */
const WORKER_URL = builtFile('nav-worker.js');
/** Node would set 48 MB or more aside for new objects. Less than this slows the search. */
const HEAP = { maxYoungGenerationSizeMb: 12 };

interface Asked {
  query: PathQuery;
  /** A worker has ended while it had this in hand. */
  isSuspect: boolean;
  resolve(corners: number[] | undefined): void;
  reject(error: Error): void;
}

/**
 * Finds paths in a worker thread, which starts with the first query and keeps the process alive only while one is
 * unanswered. If it dies, a new one is asked those queries. One that is in hand at two deaths is rejected.
 */
export function startPathfinder(survey: Surveyor, onDeath?: (error: Error) => void): Pathfinder {
  let worker: Worker | undefined;
  const waiting: Asked[] = [];
  const post = (to: Worker | undefined, message: ToWorker): void => to?.postMessage(message);

  function start(): Worker {
    const started = new Worker(WORKER_URL, { execArgv: [], resourceLimits: HEAP }); // the host's flags may not suit it
    let cause: unknown;
    started.on('message', (message: FromWorker) => {
      if (message.type === 'survey') {
        void survey(message.square).then((area) => post(started, { type: 'area', area }));
        return;
      }
      waiting.shift()?.resolve(message.corners);
      if (waiting.length === 0) started.unref();
    });
    started.on('error', (error) => (cause = error));
    started.on('exit', () => {
      worker = undefined;
      const error = new Error('The path-finding worker stopped', { cause });
      if (waiting[0]?.isSuspect) waiting.shift()!.reject(error);
      else if (waiting[0]) waiting[0].isSuspect = true;
      onDeath?.(error);
      waiting.splice(0).forEach(ask);
    });
    return started;
  }

  function ask(asked: Asked): void {
    (worker ??= start()).ref();
    waiting.push(asked);
    post(worker, { type: 'find', query: asked.query });
  }

  return {
    find: (query) => new Promise((resolve, reject) => ask({ query, isSuspect: false, resolve, reject })),
    forget: (box) => post(worker, { type: 'forget', box }),
    async close() {
      for (const { resolve } of waiting.splice(0)) resolve(undefined);
      worker?.removeAllListeners('message').removeAllListeners('exit').ref();
      await worker?.terminate();
    },
  };
}
