import { Worker } from 'node:worker_threads';
import { builtFile, callWorker, type Remote } from '@portalspace/common/node';
import type { Pathfinder, PathQuery, Surveyor } from '../pathfinder.ts';
import type { Planning } from '../planning.ts';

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

interface Running {
  worker: Worker;
  remote: Remote<Planning>;
}

/**
 * Finds paths in a worker thread, which starts with the first query and keeps the process alive only while one is
 * unanswered. If it dies, a new one is asked those queries. One that is in hand at two deaths is rejected.
 */
export function startPathfinder(survey: Surveyor, onDeath?: (error: Error) => void): Pathfinder {
  let running: Running | undefined;
  /** Oldest first, which is the order of the answers. */
  const waiting: Asked[] = [];

  function start(): Running {
    const worker = new Worker(WORKER_URL, { execArgv: [], resourceLimits: HEAP }); // the host's flags may not suit it
    let cause: unknown;
    worker.on('error', (error) => (cause = error));
    worker.on('exit', () => {
      if (running?.worker !== worker) return; // it was closed
      running = undefined;
      const error = new Error('The path-finding worker stopped', { cause });
      if (waiting[0]?.isSuspect) waiting.shift()!.reject(error);
      else if (waiting[0]) waiting[0].isSuspect = true;
      onDeath?.(error);
      waiting.splice(0).forEach(ask);
    });
    return { worker, remote: callWorker<Planning>(worker, { survey }, { isBatched: true }) };
  }

  function ask(asked: Asked): void {
    const { worker, remote } = (running ??= start());
    worker.ref();
    waiting.push(asked);
    remote.find(asked.query).then(
      (corners) => {
        if (running?.worker !== worker) return;
        waiting.shift()!.resolve(corners);
        if (waiting.length === 0) worker.unref();
      },
      () => {}, // the worker has ended, and its `exit` deals with the query
    );
  }

  return {
    find: (query) => new Promise((resolve, reject) => ask({ query, isSuspect: false, resolve, reject })),
    forget: (box) => void running?.remote.forget.asEvent(box),
    async close() {
      const worker = running?.worker;
      running = undefined;
      for (const { resolve } of waiting.splice(0)) resolve(undefined);
      worker?.ref();
      await worker?.terminate();
    },
  };
}
