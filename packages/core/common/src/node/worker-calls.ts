// Calls between a thread and its worker, in either direction.
import { parentPort, type Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';

/** The other side's functions, each of which answers with a promise. */
export type Remote<Functions extends object> = BirpcReturn<Functions, object>;

/** A call has no time limit. When the worker ends, those that it had not answered reject with the reason. */
export function callWorker<Functions extends object>(worker: Worker, offered: object = {}): Remote<Functions> {
  const remote = createBirpc<Functions, object>(offered, {
    post: (message) => worker.postMessage(message),
    on: (receive) => worker.on('message', receive),
    timeout: -1,
  });
  let reason = new Error('its thread has ended');
  worker.on('error', (error) => (reason = error)).on('exit', () => remote.$close(reason));
  return remote;
}

/** For the worker's side. */
export function callParent<Functions extends object = object>(offered: object): Remote<Functions> {
  const port = parentPort!;
  return createBirpc<Functions, object>(offered, {
    post: (message) => port.postMessage(message),
    on: (receive) => port.on('message', receive),
    timeout: -1,
  });
}
