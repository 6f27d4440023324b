import { Worker } from 'node:worker_threads';
import { builtFile } from '@portalspace/common/node';
import type { CompiledInk, InkSource } from '@portalspace/sdk';

/** A worker cannot load TypeScript, so the sources start the built one too. */
const WORKER_URL = builtFile('ink-worker.js');
/** A megabyte of Ink, which is a long novel, takes a few seconds and about 150 MB. */
const COMPILE_MS_MAX = 120_000;
const HEAP = { maxYoungGenerationSizeMb: 16, maxOldGenerationSizeMb: 2048 };
/** Long enough for the next story of a folder. Then the thread ends, and gives its memory back. */
const IDLE_MS = 1000;

export type Answer = { compiled: CompiledInk } | { error: string };

let idle: { worker: Worker; timer: NodeJS.Timeout } | undefined;
let queue: Promise<unknown> = Promise.resolve();

function takeWorker(): Worker {
  clearTimeout(idle?.timer);
  // The host's flags may not suit it.
  const worker = idle?.worker ?? new Worker(WORKER_URL, { execArgv: [], resourceLimits: HEAP });
  idle = undefined;
  return worker;
}

function rest(worker: Worker): void {
  worker.removeAllListeners('error').removeAllListeners('exit').unref();
  idle = { worker, timer: setTimeout(() => void takeWorker().terminate(), IDLE_MS).unref() };
}

function compileNow(source: InkSource, limitMs: number): Promise<CompiledInk> {
  const worker = takeWorker();
  return new Promise((resolve, reject) => {
    let why = 'the compiler stopped';
    const limit = setTimeout(() => {
      why = `compiling it took over ${limitMs / 1000} s`;
      void worker.removeAllListeners('message').terminate();
    }, limitMs);
    worker.on('error', (error) => (why = `the compiler stopped: ${error.message}`));
    worker.on('exit', () => {
      clearTimeout(limit);
      reject(new Error(`${source.file}: ${why}`));
    });
    worker.once('message', (answer: Answer) => {
      clearTimeout(limit);
      rest(worker);
      if ('error' in answer) reject(new Error(answer.error));
      else resolve(answer.compiled);
    });
    worker.postMessage(source);
  });
}

/** Compiles on a thread, one story at a time. If the thread dies, that story is rejected and the next starts another. */
export function compileInk({ file, texts, functions }: InkSource, limitMs = COMPILE_MS_MAX): Promise<CompiledInk> {
  // A function's code cannot go to another thread.
  const shapes = Object.entries(functions).map(([name, { takes, pure }]) => [name, { takes, pure }] as const);
  const source = { file, texts: new Map(texts), functions: Object.fromEntries(shapes) };
  const compiled = queue.then(() => compileNow(source, limitMs));
  queue = compiled.catch(() => undefined);
  return compiled;
}
