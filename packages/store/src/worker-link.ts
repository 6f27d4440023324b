import { Worker } from 'node:worker_threads';
import type { Operations, Reply, Request } from './worker.ts';

/** It makes little garbage, and Node would set 48 MB or more aside for new objects. */
const HEAP = { maxYoungGenerationSizeMb: 3 };

/** Calls into the store's thread. Once that has ended, every call rejects. */
export class WorkerLink {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #lastId = 0;
  #ending: string | undefined;

  constructor(script: URL, file: string) {
    this.#worker = new Worker(script, { workerData: file, resourceLimits: HEAP })
      .on('message', (reply: Reply) => this.#waiting.get(reply.id)?.(reply))
      .on('error', (error) => this.#end(error.message))
      .on('exit', () => this.#end('the store is closed'));
  }

  async call<Name extends keyof Operations>(
    name: Name,
    ...[argument]: Parameters<Operations[Name]>
  ): Promise<Awaited<ReturnType<Operations[Name]>>> {
    if (this.#ending !== undefined) throw new Error(this.#ending);
    const id = ++this.#lastId;
    this.#worker.postMessage({ id, name, argument } satisfies Request);
    const reply = await new Promise<Reply>((resolve) => this.#waiting.set(id, resolve));
    this.#waiting.delete(id);
    if ('error' in reply) throw new Error(reply.error);
    return reply.result as never;
  }

  async stop(): Promise<void> {
    await this.#worker.terminate();
  }

  #end(reason: string): void {
    this.#ending ??= reason;
    for (const [id, answer] of this.#waiting) answer({ id, error: this.#ending });
  }
}
