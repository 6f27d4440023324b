import { fork } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { builtFile, signatureOf } from '@portalspace/common/node';
import type { CompiledLevel } from './compiled.ts';

export interface Order {
  /** A full path. */
  file: string;
  scale: number;
  /** Without one, nothing is kept. */
  cacheFolder: string | undefined;
  version: string;
}

export interface Answer {
  /** The revision follows from the files' bytes, the scale and the compiler. */
  result: { level: CompiledLevel; revision: string } | { refusal: string };
  /** Of each file that was asked for, as it was just before. */
  signatures: Map<string, string>;
}

const WORKER = builtFile('level-worker.js');
/** Two million triangles take under a minute, and Blender has a limit of its own. */
const SECONDS_MAX = 600;
const HEAP_MIB_MAX = 4096;
/** How long a worker has to stop Blender before it is killed. */
const GRACE_MS = 500;

/** Compiles in a process of its own, whose memory goes back to the system. */
export function compile(order: Omit<Order, 'version'>, signal?: AbortSignal): Promise<Answer> {
  const signatures = new Map([[order.file, signatureOf(order.file)]]);
  // The worker's file names the rest of its code by their hashes.
  const version = createHash('sha256').update(readFileSync(WORKER)).digest('hex');
  const worker = fork(WORKER, {
    execArgv: [`--max-old-space-size=${HEAP_MIB_MAX}`],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  return new Promise((resolve) => {
    function settle(answer: Answer): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', giveUp);
      if (worker.connected) worker.disconnect();
      if (worker.exitCode === null) setTimeout(() => worker.kill('SIGKILL'), GRACE_MS).unref();
      resolve(answer);
    }
    const refuse = (refusal: string): void => settle({ result: { refusal }, signatures });
    const giveUp = (): void => refuse('the compiler stopped while reading it, perhaps for lack of memory');
    const timer = setTimeout(refuse, 1000 * SECONDS_MAX, `it was still being compiled after ${SECONDS_MAX} seconds`);
    signal?.addEventListener('abort', giveUp);
    worker.on('message', settle).on('close', giveUp).on('error', giveUp);
    worker.send({ ...order, version });
  });
}
