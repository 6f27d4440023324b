import { url as debuggerUrl, Session } from 'node:inspector';
import { isMainThread, Worker } from 'node:worker_threads';
import { builtFile } from '@portalspace/common/node';
import type { Watchdog } from '@portalspace/plugin-host';
import type { Dials } from './watchdog-thread.ts';

/** Well above every limit on a plugin, and below the ten seconds for which Docker waits after SIGTERM. */
export const HANG_MS_MAX = 8000;
const HEARTBEAT_MS = 250;
const SUSPECT_BYTES_MAX = 512;
const RUNS_MAX = 2 ** 30;
const HEAP = { maxYoungGenerationSizeMb: 1 };
/** A worker cannot load TypeScript, so the sources start the built one too. */
const WORKER_URL = builtFile('watchdog-worker.js');

/** The inspector reaches our functions only through the global object. */
const [LIMITED, LAST_WORDS] = ['portalspace.limited', 'portalspace.lastWords'];
const callOf = (name: string): string => `globalThis[Symbol.for('${name}')]()`;
const expose = (name: string, code: (() => void) | undefined): boolean =>
  Reflect.set(globalThis, Symbol.for(name), code);

const shared = (): SharedArrayBuffer => new SharedArrayBuffer(8);
const dials: Dials = {
  awakeMs: new Float64Array(shared()),
  runningMs: new Float64Array(shared()),
  run: new Int32Array(shared()),
  stopAtMs: new Float64Array(shared()),
  endAtMs: new Float64Array(shared()).fill(Infinity),
  suspect: new Uint8Array(new SharedArrayBuffer(SUSPECT_BYTES_MAX + 1)),
};
const suspectText = Buffer.from(dials.suspect.buffer);
let suspect = '';
let session: Session | undefined;
let runs = 0;
let isInRun = false;

function startThread(): void {
  const workerData = [dials, callOf(LAST_WORDS)];
  new Worker(WORKER_URL, { workerData, execArgv: [], resourceLimits: HEAP }).once('exit', startThread).unref();
}

/** The clocks stand still until this is first called. */
function startWatchdog(): Session {
  if (session) return session;
  startThread();
  session = new Session();
  session.connect();
  return session;
}

/** Wall time in steps of about 50 ms, without the time for which the process was paused or the machine asleep. */
export const awakeMs = (): number => dials.awakeMs[0];

/** What limits on code count: the same, except that time spent blocked or waiting for a core counts as a third. */
export const runningMs = (): number => dials.runningMs[0];

/** Under a debugger there is no limit, since a breakpoint would reach it. */
export const isDebugged = (): boolean => debuggerUrl() !== undefined;

/** Whether the caller is inside `runWithin`. */
export const isLimited = (): boolean => isInRun;

/** The watchdog names this plugin if the thread is then stuck where it cannot be asked. */
function noteSuspect(name: string): void {
  if (name !== suspect) suspectText[suspectText.write((suspect = name), 0, SUSPECT_BYTES_MAX)] = 0;
}

/**
 * Returns false if `code` had to be stopped, in which case none of its `finally` blocks ran. It runs as an evaluation
 * of the inspector, since the watchdog can end one of those at a time of its own choosing, whereas the timeout of `vm`
 * would count a pause of the process. A call takes some 10 µs, so put many handlers in one.
 */
export function runWithin(limitMs: number, code: () => void): boolean {
  if (isInRun) {
    code();
    return true;
  }
  const inspector = startWatchdog();
  const isWatched = !isDebugged();
  let outcome: 'returned' | { error: unknown } | undefined;
  expose(LIMITED, () => {
    const number = isWatched && isMainThread ? (runs = (runs % RUNS_MAX) + 1) : 0;
    dials.stopAtMs[0] = runningMs() + limitMs;
    Atomics.store(dials.run, 0, number);
    try {
      code();
      outcome = 'returned';
    } catch (error) {
      outcome = { error };
    }
    // A stop that is on its way must land here, and not in whatever runs next.
    while (Atomics.compareExchange(dials.run, 0, number, 0) !== number);
  });
  // Only the main thread can be interrupted, so any other falls back on wall time.
  const timeout = isWatched && !isMainThread ? limitMs : undefined;
  isInRun = true;
  try {
    inspector.post('Runtime.evaluate', { expression: callOf(LIMITED), timeout }, () => {});
  } finally {
    isInRun = false;
    expose(LIMITED, undefined);
  }
  if (typeof outcome === 'object') throw outcome.error;
  return outcome === 'returned';
}

/** A `setTimeout` that does not count a pause of the process. Returns a function that cancels it. */
function afterAwake(delayMs: number, callback: () => void): () => void {
  startWatchdog();
  let timer: NodeJS.Timeout;
  // In short steps, so that a pause uses up only one of them.
  function wait(leftMs: number): void {
    timer =
      leftMs > HEARTBEAT_MS ? setTimeout(wait, HEARTBEAT_MS, leftMs - HEARTBEAT_MS) : setTimeout(callback, leftMs);
  }
  wait(delayMs);
  return () => clearTimeout(timer);
}

export const watchdog: Watchdog = { awakeMs, runningMs, runWithin, isLimited, afterAwake, noteSuspect };

/**
 * Ends the process if its event loop stops turning, until the returned function is called. Where it can, it first calls
 * `lastWords` on top of the code that is stuck, so the stack there shows that code.
 */
export function endIfHung(lastWords: () => void): () => void {
  startWatchdog();
  expose(LAST_WORDS, lastWords);
  const beat = (): number => (dials.endAtMs[0] = isDebugged() ? Infinity : runningMs() + HANG_MS_MAX);
  const timer = setInterval(() => {
    beat();
    noteSuspect('');
  }, HEARTBEAT_MS).unref();
  beat();
  return () => {
    clearInterval(timer);
    dials.endAtMs[0] = Infinity;
  };
}
