import { setTimeout as delay } from 'node:timers/promises';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { callWorker, type Remote } from '@portalspace/common/node';
import type { SavedValue } from '@portalspace/runtime';
import { Unavailable, unpackError } from './errors.ts';
import type { Operations, Setup, UrgentRead, UrgentReply } from './worker.ts';

interface Thread {
  worker: Worker;
  remote: Remote<Operations>;
  /** For `readValuesNow`. */
  urgent: MessagePort;
  /** Whether an urgent read has timed out, and has not been answered since. */
  isOverdue: boolean;
}

export interface LinkEvents {
  /** The thread has ended by itself. */
  onEnd?: (reason: string) => void;
  /** `insist` is about to try again, unless this throws. */
  onUnavailable?: (error: Unavailable, waitedMs: number) => void;
}

type Answer<Name extends keyof Operations> = Promise<Awaited<ReturnType<Operations[Name]>>>;

/** It makes little garbage, and Node would set 48 MB or more aside for new objects. */
const HEAP = { maxYoungGenerationSizeMb: 3 };
/** Several commits on a slow disk. The world stands still meanwhile. */
const URGENT_WAIT_MS = 2000;
const URGENT_LOOK_MS = 50;
const RETRY_MS = 250;

/** The store's thread. If that ends, the calls that it had reject, and the next one starts another. */
export class WorkerLink {
  /** What the store is kept on, for a message. */
  readonly medium: 'disk' | 'database';
  readonly #script: URL;
  readonly #target: Setup['target'];
  readonly #events: LinkEvents;
  /** Counts the urgent replies. */
  readonly #bell = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  #thread: Thread | undefined;
  #isStopped = false;

  constructor(script: URL, target: Setup['target'], events: LinkEvents = {}) {
    this.medium = typeof target === 'string' ? 'disk' : 'database';
    this.#script = script;
    this.#target = target;
    this.#events = events;
  }

  async call<Name extends keyof Operations>(name: Name, ...parameters: Parameters<Operations[Name]>): Answer<Name> {
    try {
      return (await this.#start().remote.$callRaw({ method: name, args: parameters })) as never;
    } catch (error) {
      throw unpackError(error as Error);
    }
  }

  /** For what is safe to repeat: it waits for a database that is away. */
  async insist<Name extends keyof Operations>(name: Name, ...parameters: Parameters<Operations[Name]>): Answer<Name> {
    for (const startMs = performance.now(); ; await delay(RETRY_MS)) {
      try {
        return await this.call(name, ...parameters);
      } catch (error) {
        if (!(error instanceof Unavailable)) throw error;
        this.#events.onUnavailable?.(error, performance.now() - startMs);
      }
    }
  }

  /**
   * Blocks this thread until the other has answered, or `isHopeless` says that it will not. After one timeout, it throws
   * at once until that answer has come.
   */
  readValuesNow(world: string, playerId: number, isHopeless: (waitedMs: number) => boolean): SavedValue[] {
    const [thread, startMs] = [this.#start(), performance.now()];
    const { urgent } = thread;
    const silence = `The ${this.medium} is not answering, so saved values cannot be read.`;
    if (isHopeless(0) || (thread.isOverdue && !receiveMessageOnPort(urgent))) throw new Error(silence);
    thread.isOverdue = false;
    urgent.postMessage({ world, playerId } satisfies UrgentRead);
    for (;;) {
      const rings = Atomics.load(this.#bell, 0);
      const reply = receiveMessageOnPort(urgent)?.message as UrgentReply | undefined;
      if (reply && 'error' in reply) throw new Error(`Saved values cannot be read: ${reply.error}.`);
      if (reply) return reply.values;
      const waitedMs = performance.now() - startMs;
      thread.isOverdue = waitedMs > URGENT_WAIT_MS || isHopeless(waitedMs);
      if (thread.isOverdue) throw new Error(silence);
      Atomics.wait(this.#bell, 0, rings, URGENT_LOOK_MS);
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
    const workerData: Setup = { target: this.#target, urgent: port2, bell: this.#bell };
    const worker = new Worker(this.#script, { workerData, transferList: [port2], resourceLimits: HEAP });
    let reason = 'its thread has ended';
    worker
      .on('error', (error) => (reason = error.message))
      .on('exit', () => {
        this.#thread = undefined;
        urgent.close();
        if (!this.#isStopped) this.#events.onEnd?.(reason);
      });
    return (this.#thread = { worker, remote: callWorker<Operations>(worker), urgent, isOverdue: false });
  }
}
