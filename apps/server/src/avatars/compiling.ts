// Uploaded avatars, compiled. Each is compiled in a process of its own, and has a folder of its own in the cache.
import { readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type CompiledModel, ModelCompiler } from '@portalspace/gltf';
import { LRUCache } from 'lru-cache';

/** A real avatar takes a few seconds. */
export const COMPILING_CAPS = { secondsMax: 30, memoryMibMax: 1024 };
/** Counted by the files' sizes. Others are read from the cache again when someone asks. */
const KEPT_BYTES_MAX = 256 * 2 ** 20;

/** Runs one piece of work at a time. */
export function createQueue(): <Result>(work: () => Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => undefined);
    return result;
  };
}

export class CompiledAvatars {
  readonly #cache: string;
  readonly #kept = new LRUCache<string, Promise<CompiledModel>>({ maxSize: KEPT_BYTES_MAX });
  readonly #inTurn = createQueue();

  constructor(data: string) {
    this.#cache = join(data, 'avatar-cache');
  }

  /** Rejects with a `BadModel`. */
  async compile(id: string, path: string): Promise<CompiledModel> {
    const compiler = new ModelCompiler({ ...COMPILING_CAPS, cacheFolder: join(this.#cache, id) });
    return (await compiler.compile({ folder: dirname(path), path })).model;
  }

  /** For one that has been accepted. It waits for no upload that is being checked. */
  get(id: string, path: string, bytes: number): Promise<CompiledModel> {
    const known = this.#kept.get(id);
    if (known) return known;
    const compiled = this.#inTurn(() => this.compile(id, path));
    this.#kept.set(id, compiled, { size: bytes });
    compiled.catch(() => this.#kept.delete(id));
    return compiled;
  }

  /** Leaves no copy of any other. */
  async keepOnly(ids: ReadonlySet<string>): Promise<void> {
    for (const id of await readdir(this.#cache).catch(() => [])) {
      if (ids.has(id)) continue;
      this.#kept.delete(id);
      await rm(join(this.#cache, id), { recursive: true, force: true });
    }
  }
}
