import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { callWorker, type Remote } from '@portalspace/common/node';
import type { SavedValue } from '@portalspace/runtime';
import type { Operations, Setup, UrgentRead, UrgentReply } from './worker.ts';

interface Thread {
  worker: Worker;
  remote: Remote<Operations>;
  /** For `readValuesNow`. */
  urgent: MessagePort;
}

/** It makes little garbage, and Node would set 48 MB or more aside for new objects. */
const HEAP = { maxYoungGenerationSizeMb: 3 };
/** Several commits on a slow disk. The world stands still meanwhile. */
const URGENT_WAIT_MS = 2000;

/** The store's thread. If that ends, the calls that it had reject, and the next one starts another. */
export class WorkerLink {
  readonly #script: URL;
  readonly #file: string;
  readonly #onEnd: (reason: string) => void;
  /** Counts the urgent replies. */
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
  ): Promise<Awaited<ReturnType<Operations[Name]>>> {
    return (await this.#start().remote.$callRaw({ method: name, args: parameters })) as never;
  }

  /** Blocks this thread until the other has answered. */
  readValuesNow(world: string, playerId: number): SavedValue[] {
    const { urgent } = this.#start();
    const id = ++this.#lastId;
    urgent.postMessage({ id, world, playerId } satisfies UrgentRead);
    for (;;) {
      const rings = Atomics.load(this.#bell, 0);
      const reply = receiveMessageOnPort(urgent)?.message as UrgentReply | undefined;
      if (reply?.id === id && 'error' in reply) throw new Error(reply.error);
      if (reply?.id === id && 'values' in reply) return reply.values;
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
    let reason = 'its thread has ended';
    worker
      .on('error', (error) => (reason = error.message))
      .on('exit', () => {
        this.#thread = undefined;
        urgent.close();
        if (!this.#isStopped) this.#onEnd(reason);
      });
    return (this.#thread = { worker, remote: callWorker<Operations>(worker), urgent });
  }
}
