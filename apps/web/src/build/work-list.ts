import { chunksNeededAt } from '@portalspace/mover';
import { LISTED_CHUNKS_MAX } from '@portalspace/protocol';
import type { ChunkKey } from '@portalspace/space';
import type { Refusal } from './link.ts';
import type { ToolParts } from './tool.ts';

/** Works are listed for the chunks this near to the camera. */
const LISTED_METERS = 160;
const RETRY_MS = 3000;

/** The works of one kind, kept in step with the server. The builder's own changes show before they are answered. */
export class WorkList<Value extends object> {
  readonly #parts: ToolParts;
  readonly #kind: string;
  #saved = new Map<string, Value>();
  readonly #pending = new Map<string, { value: Value | undefined }>();
  #chunks: ChunkKey[] | undefined;
  #dueMs = 0;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(parts: ToolParts, kind: string, signal: AbortSignal) {
    this.#parts = parts;
    this.#kind = kind;
    for (const event of ['revised', 'reconnected'] as const)
      signal.addEventListener(
        'abort',
        parts.session.on(event, () => (this.#dueMs = 0)),
      );
  }

  get all(): [key: string, value: Value][] {
    const keys = new Set([...this.#saved.keys(), ...this.#pending.keys()]);
    return [...keys].flatMap((key) => (this.get(key) ? [[key, this.get(key)!]] : []));
  }

  get(key: string): Value | undefined {
    return this.#pending.has(key) ? this.#pending.get(key)!.value : this.#saved.get(key);
  }

  /** Call each frame, for a kind whose works reach chunks. `also` stays listed however far away it is. */
  followCamera(also: ChunkKey[] = []): void {
    const { rig, session } = this.#parts;
    const near = chunksNeededAt(rig.shot.eye, LISTED_METERS, session.space);
    const chunks = [...new Set([...also, ...near])].slice(0, LISTED_CHUNKS_MAX).toSorted((a, b) => a - b);
    if (chunks.join() !== this.#chunks?.join()) this.#dueMs = 0;
    this.#chunks = chunks;
    this.follow();
  }

  /** Call each frame, for a kind that is listed whole. */
  follow(): void {
    if (performance.now() < this.#dueMs) return;
    this.#dueMs = Infinity;
    this.#queue = this.#queue.then(() => this.#list());
  }

  /** Without a value it is removed. It is for the caller to show a refusal. */
  save(key: string, after: Value | undefined): Promise<Refusal> {
    const change = { value: after };
    this.#pending.set(key, change);
    this.#parts.desk.set({});
    const done = this.#queue.then(async () => {
      const order = { type: 'work', kind: this.#kind, key, before: this.#saved.get(key), after } as const;
      const refusal = await this.#parts.link.send(order);
      // The server may have completed it, and the next change must name what it made.
      await this.#list();
      if (this.#pending.get(key) === change) this.#pending.delete(key);
      this.#parts.desk.set({});
      return refusal;
    });
    this.#queue = done;
    return done;
  }

  async #list(): Promise<void> {
    try {
      this.#saved = new Map(await this.#parts.link.listWorks<Value>(this.#kind, this.#chunks));
      this.#parts.desk.set({});
    } catch {
      this.#dueMs = performance.now() + RETRY_MS;
    }
  }
}
