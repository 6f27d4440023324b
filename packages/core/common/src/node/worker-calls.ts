// Calls between a thread and its worker, in either direction.
import { type MessagePort, parentPort, type Worker } from 'node:worker_threads';
import { type BirpcReturn, type ChannelOptions, createBirpc } from 'birpc';

/** The other side's functions, each of which answers with a promise. */
export type Remote<Functions extends object> = BirpcReturn<Functions, object>;

interface Calling {
  /** For many small calls: those of one turn of the event loop cross together, and wake the other thread once. Both sides must agree. */
  isBatched?: boolean;
}

function channelOver(port: Worker | MessagePort, { isBatched }: Calling): ChannelOptions {
  if (!isBatched) return { post: (message) => port.postMessage(message), on: (receive) => port.on('message', receive) };
  const batch: unknown[] = [];
  return {
    post: (message) => batch.push(message) === 1 && setImmediate(() => port.postMessage(batch.splice(0))),
    on: (receive) => port.on('message', (messages: unknown[]) => messages.forEach((message) => receive(message))),
  };
}

/** A call has no time limit. When the worker ends, those that it had not answered reject with the reason. */
export function callWorker<Functions extends object>(
  worker: Worker,
  offered: object = {},
  calling: Calling = {},
): Remote<Functions> {
  const remote = createBirpc<Functions, object>(offered, { ...channelOver(worker, calling), timeout: -1 });
  let reason = new Error('its thread has ended');
  worker.on('error', (error) => (reason = error)).on('exit', () => remote.$close(reason));
  return remote;
}

/** For the worker's side. */
export function callParent<Functions extends object = object>(
  offered: object,
  calling: Calling = {},
): Remote<Functions> {
  return createBirpc<Functions, object>(offered, { ...channelOver(parentPort!, calling), timeout: -1 });
}
