import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { Operations, Reply, Request, Setup } from './worker.ts';

type Result<Name extends keyof Operations> = Awaited<ReturnType<Operations[Name]>>;

interface Thread {
  worker: Worker;
  /** Where the replies to `callNow` arrive. */
  urgent: MessagePort;
  waiting: Map<number, (reply: Reply) => void>;
}

/** It makes little garbage, and Node would set 48 MB or more aside for new objects. */
const HEAP = { maxYoungGenerationSizeMb: 3 };
/** Several commits on a slow disk. The world stands still meanwhile. */
const URGENT_WAIT_MS = 2000;

function resultOf(reply: Reply): never {
  if ('error' in reply) throw new Error(reply.error);
  return reply.result as never;
}

/** Calls into the store's thread. If that ends, the calls that it had reject, and the next one starts another. */
export class WorkerLink {
  readonly #script: URL;
  readonly #file: string;
  readonly #onEnd: (reason: string) => void;
  /** Counts the replies to `callNow`. */
  readonly #bell = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  #thread: Thread | undefined;
  #lastId = 0;
  #isStopped = false;

  constructor(script: URL, file: string, onEnd: (reason: string) => void = () => {}) {
    this.#script = script;
    this.#file = file;
    this.#onEnd = onEnd;
  }

  async call<Name extends keyof Operations>(
    name: Name,
    ...parameters: Parameters<Operations[Name]>
  ): Promise<Result<Name>> {
    const { worker, waiting } = this.#start();
    const id = ++this.#lastId;
    worker.postMessage({ id, name, parameters, isUrgent: false } satisfies Request);
    const reply = await new Promise<Reply>((resolve) => waiting.set(id, resolve));
    waiting.delete(id);
    return resultOf(reply);
  }

  /** Blocks this thread until the other has answered. */
  callNow<Name extends keyof Operations>(name: Name, ...parameters: Parameters<Operations[Name]>): Result<Name> {
    const { worker, urgent } = this.#start();
    const id = ++this.#lastId;
    worker.postMessage({ id, name, parameters, isUrgent: true } satisfies Request);
    for (;;) {
      const rings = Atomics.load(this.#bell, 0);
      const reply = receiveMessageOnPort(urgent)?.message as Reply | undefined;
      if (reply?.id === id) return resultOf(reply);
      if (!reply && Atomics.wait(this.#bell, 0, rings, URGENT_WAIT_MS) === 'timed-out')
        throw new Error('The disk is not answering, so saved values cannot be read.');
    }
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#thread?.worker.terminate();
  }

  #start(): Thread {
    if (this.#isStopped) throw new Error('the store is closed');
    if (this.#thread) return this.#thread;
    const { port1: urgent, port2 } = new MessageChannel();
    const workerData: Setup = { path: this.#file, urgent: port2, bell: this.#bell };
    const worker = new Worker(this.#script, { workerData, transferList: [port2], resourceLimits: HEAP });
    const waiting: Thread['waiting'] = new Map();
    let reason = 'its thread has ended';
    worker
      .on('message', (reply: Reply) => waiting.get(reply.id)?.(reply))
      .on('error', (error) => (reason = error.message))
      .on('exit', () => {
        this.#thread = undefined;
        urgent.close();
        for (const [id, answer] of waiting) answer({ id, error: reason });
        if (!this.#isStopped) this.#onEnd(reason);
      });
    return (this.#thread = { worker, urgent, waiting });
  }
}
