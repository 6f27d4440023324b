// Draws the pictures of all the worlds of a process, one at a time, on a thread of their own.
import { Worker } from 'node:worker_threads';
import { type Logger, Refusal } from '@portalspace/common';
import { builtFile, callWorker, type Remote } from '@portalspace/common/node';
import { encodePng } from '@portalspace/images';
import type { ServerMessage, Sight } from '@portalspace/protocol';
import type { Pixels } from '@portalspace/space';
import { type Assets, createAssetReader } from './assets.ts';
import type { HostCalls, WorkerCalls } from './calls.ts';

/** A world as it is at the moment of a picture. */
export interface Subject extends Assets {
  description: Omit<ServerMessage<'welcome'>['world'], 'id' | 'spawn'>;
  log: Pick<Logger, 'warn'>;
}

/** With the one that is being drawn. A further one is refused. */
const WAITING_MAX = 16;
/** From the moment that its turn comes. Many times what a planet's town takes on a slow machine. */
const DRAWING_SECONDS_MAX = 120;
const HEAP_MIB_MAX = 2048;
/** The thread and the images that were made for it are kept for this long, since the next picture needs much the same. */
const IDLE_MS_MAX = 60_000;

interface Thread {
  worker: Worker;
  remote: Remote<WorkerCalls>;
}

let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;
let sitter: Subject | undefined;
let thread: Thread | undefined;
let readAsset: HostCalls['fetch'] | undefined;
let idling: NodeJS.Timeout | undefined;

function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

function startThread(): Thread {
  const worker = new Worker(builtFile('picture-worker.js'), {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MIB_MAX },
  });
  const offered: HostCalls = {
    fetch: (readAsset ??= createAssetReader(() => sitter)),
    warn: (message) => sitter?.log.warn({}, message),
  };
  const remote = callWorker<WorkerCalls>(worker, offered, { isBatched: true });
  // While it draws, the timer of the time limit keeps the process alive.
  worker.unref();
  return { worker, remote };
}

function endThread(): void {
  void thread?.worker.terminate();
  thread = undefined;
}

function rest(): void {
  endThread();
  readAsset = undefined;
}

async function draw(subjectOf: () => Subject, look: () => Promise<Sight>, signal: AbortSignal): Promise<Pixels> {
  signal.throwIfAborted();
  // It reads its code while the world loads what is around the eye.
  thread ??= startThread();
  const sight = await unlessAborted(look(), signal);
  sitter = subjectOf();
  const world = { ...sitter.description, id: '', spawn: sight.eye };
  try {
    const picture = await unlessAborted(thread.remote.draw(world, sight), signal);
    if (picture) return picture;
    endThread();
    thread = startThread();
    return (await unlessAborted(thread.remote.draw(world, sight), signal))!;
  } catch (error) {
    endThread();
    throw error;
  } finally {
    sitter = undefined;
  }
}

async function drawInTime(subjectOf: () => Subject, look: () => Promise<Sight>, signal: AbortSignal): Promise<Pixels> {
  const limit = new AbortController();
  const late = new Refusal(`The picture took over ${DRAWING_SECONDS_MAX} s to draw, and was given up.`);
  const timer = setTimeout(() => limit.abort(late), 1000 * DRAWING_SECONDS_MAX);
  clearTimeout(idling);
  try {
    return await draw(subjectOf, look, AbortSignal.any([signal, limit.signal]));
  } finally {
    clearTimeout(timer);
    idling = setTimeout(rest, IDLE_MS_MAX).unref();
  }
}

/** As the runtime's `DrawPicture`, for the world that `subjectOf` gives. */
export async function paint(
  subjectOf: () => Subject,
  look: () => Promise<Sight>,
  signal: AbortSignal,
): Promise<Uint8Array<ArrayBuffer>> {
  if (waiting >= WAITING_MAX)
    throw new Refusal(
      `${WAITING_MAX} pictures are waiting to be drawn. Ask again later, or keep a picture for a while.`,
    );
  waiting++;
  const drawn = queue.then(() => drawInTime(subjectOf, look, signal)).finally(() => waiting--);
  queue = drawn.catch(() => {});
  return new Uint8Array(await encodePng(await drawn));
}
