// Draws the pictures of all the worlds of a process, one at a time, each on a thread of its own.
import { Worker } from 'node:worker_threads';
import { type Logger, Refusal } from '@portalspace/common';
import { builtFile, callWorker } from '@portalspace/common/node';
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
/** The images that were made for one picture are kept for this long, for the next. */
const KEPT_MS = 30_000;

let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;
let sitter: Subject | undefined;
let readAsset: HostCalls['fetch'] | undefined;
let forgetting: NodeJS.Timeout | undefined;

function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

async function drawOnThread(subjectOf: () => Subject, look: () => Promise<Sight>, signal: AbortSignal): Promise<Pixels> {
  signal.throwIfAborted();
  // It reads its code while the world loads what is around the eye.
  const worker = new Worker(builtFile('picture-worker.js'), {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MIB_MAX },
  });
  const offered: HostCalls = {
    fetch: (readAsset ??= createAssetReader(() => sitter)),
    warn: (message) => sitter?.log.warn({}, message),
  };
  const remote = callWorker<WorkerCalls>(worker, offered, { isBatched: true });
  try {
    const sight = await unlessAborted(look(), signal);
    sitter = subjectOf();
    return await unlessAborted(remote.draw({ ...sitter.description, id: '', spawn: sight.eye }, sight), signal);
  } finally {
    sitter = undefined;
    await worker.terminate();
  }
}

async function drawInTime(subjectOf: () => Subject, look: () => Promise<Sight>, signal: AbortSignal): Promise<Pixels> {
  const limit = new AbortController();
  const late = new Refusal(`The picture took over ${DRAWING_SECONDS_MAX} s to draw, and was given up.`);
  const timer = setTimeout(() => limit.abort(late), 1000 * DRAWING_SECONDS_MAX);
  clearTimeout(forgetting);
  try {
    return await drawOnThread(subjectOf, look, AbortSignal.any([signal, limit.signal]));
  } finally {
    clearTimeout(timer);
    forgetting = setTimeout(() => (readAsset = undefined), KEPT_MS).unref();
  }
}

/** As the runtime's `DrawPicture`, for the world that `subjectOf` gives. */
export async function paint(
  subjectOf: () => Subject,
  look: () => Promise<Sight>,
  signal: AbortSignal,
): Promise<Uint8Array<ArrayBuffer>> {
  if (waiting >= WAITING_MAX)
    throw new Refusal(`${WAITING_MAX} pictures are waiting to be drawn. Ask again later, or keep a picture for a while.`);
  waiting++;
  const drawn = queue.then(() => drawInTime(subjectOf, look, signal)).finally(() => waiting--);
  queue = drawn.catch(() => {});
  return new Uint8Array(await encodePng(await drawn));
}
