import { type ChildProcess, fork } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { builtFile } from '@portalspace/common/node';
import type { CompiledModel } from './compiled.ts';
import type { ModelLocation } from './files.ts';
import { BadModel } from './limits.ts';

export interface Order {
  location: ModelLocation;
  cacheFolder: string | undefined;
  version: string;
  memoryMibMax: number | undefined;
}

export interface Compilation {
  model: CompiledModel;
  wasCached: boolean;
}

export type Answer = Compilation | { refusal: string };

export interface CompilerOptions {
  /** Without one, nothing is kept. */
  cacheFolder?: string;
  worker?: URL;
  secondsMax?: number;
  /** Of the whole process, buffers and decoders included. Without it, only the JavaScript heap has a limit. */
  memoryMibMax?: number;
}

const WORKER = builtFile('model-worker.js');
/** Real models take a few seconds, and as long again for each texture of the largest size. */
const SECONDS_MAX = 120;
const HEAP_MIB_MAX = 1024;
const IDLE_MS = 3000;

let version: string | undefined;

/** Changes with any of the compiler's code, since the worker's file names the others by their hashes. */
export const compilerVersion = (): string =>
  (version ??= createHash('sha256').update(readFileSync(WORKER)).digest('hex'));

/**
 * Compiles model files, one at a time, in a worker that lasts only while there is work. It is a process and not a thread,
 * so that a native decoder can crash or be stopped without harm, and its memory goes back to the system.
 */
export class ModelCompiler {
  readonly #options: CompilerOptions;
  #queue: Promise<unknown> = Promise.resolve();
  #worker: ChildProcess | undefined;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(options: CompilerOptions = {}) {
    this.#options = options;
  }

  /** Rejects with a `BadModel`. */
  compile(location: ModelLocation): Promise<Compilation> {
    const compilation = this.#queue.then(async () => {
      const { cacheFolder, memoryMibMax } = this.#options;
      const order = { location, cacheFolder, memoryMibMax, version: compilerVersion() };
      // A worker's death may be no fault of this file.
      const answer = (await this.#ask(order)) ?? (await this.#ask(order));
      if (!answer) throw new BadModel('the compiler stopped twice while reading it, perhaps for lack of memory');
      if ('refusal' in answer) throw new BadModel(answer.refusal);
      return answer;
    });
    this.#queue = compilation.catch(() => undefined);
    return compilation;
  }

  /** Nothing if the worker dies first. */
  #ask(order: Order): Promise<Answer | undefined> {
    const { secondsMax = SECONDS_MAX } = this.#options;
    clearTimeout(this.#idleTimer);
    const worker = (this.#worker ??= this.#start());
    return new Promise((resolve) => {
      const settle = (answer?: Answer): void => {
        clearInterval(clock);
        worker.off('message', settle).off('close', giveUp).off('error', giveUp);
        this.#idleTimer = setTimeout(this.#stop, IDLE_MS).unref();
        resolve(answer);
      };
      const giveUp = (): void => {
        this.#stop();
        settle();
      };
      // Seconds are counted as they come, so that a machine's sleep is one of them. This also keeps the process alive.
      let seconds = 0;
      const clock = setInterval(() => {
        if (++seconds < secondsMax) return;
        this.#stop();
        settle({ refusal: `it was still being compiled after ${secondsMax} seconds` });
      }, 1000);
      worker.on('message', settle).on('close', giveUp).on('error', giveUp);
      if (worker.connected) worker.send(order);
      else giveUp();
    });
  }

  #start(): ChildProcess {
    const worker = fork(this.#options.worker ?? WORKER, {
      execArgv: [`--max-old-space-size=${HEAP_MIB_MAX}`],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    worker.on('error', () => undefined).unref(); // while it is idle, the next order finds out
    worker.channel?.unref();
    process.once('exit', this.#stop);
    return worker;
  }

  readonly #stop = (): void => {
    process.off('exit', this.#stop);
    this.#worker?.kill('SIGKILL');
    this.#worker = undefined;
  };
}
