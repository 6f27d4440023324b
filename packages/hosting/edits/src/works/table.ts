import type { ChunkKey } from '@portalspace/space';
import { byText, type WorkEntry } from '../entries.ts';
import { WORK_KINDS } from '../kinds.ts';

/** The chunks that a work changes. */
export const reachOf = ({ type, value }: WorkEntry): ChunkKey[] => (value ? WORK_KINDS[type].reach(value) : []);

function file<Key>(lists: Map<Key, Set<WorkEntry>>, key: Key, work: WorkEntry, action: 'add' | 'delete'): void {
  const list = lists.get(key) ?? new Set();
  list[action](work);
  if (list.size > 0) lists.set(key, list);
  else lists.delete(key);
}

/** Works by their kind, and by the chunks that they reach. */
export class WorkTable {
  readonly #byKind = new Map<string, Set<WorkEntry>>();
  readonly #byChunk = new Map<ChunkKey, Set<WorkEntry>>();

  get isEmpty(): boolean {
    return this.#byKind.size === 0;
  }

  get chunks(): Iterable<ChunkKey> {
    return this.#byChunk.keys();
  }

  countOf(kind: string): number {
    return this.#byKind.get(kind)?.size ?? 0;
  }

  /** Those of a kind that reach a chunk, or without one all of them, in order of key. */
  list<Value>(kind: string, chunk?: ChunkKey): [key: string, value: Value][] {
    const works = [...((chunk === undefined ? this.#byKind.get(kind) : this.#byChunk.get(chunk)) ?? [])];
    return works
      .filter(({ type }) => type === kind)
      .toSorted((a, b) => byText(a.key, b.key))
      .map(({ key, value }) => [key, value as Value]);
  }

  file(work: WorkEntry, action: 'add' | 'delete'): void {
    file(this.#byKind, work.type, work, action);
    for (const chunk of reachOf(work)) file(this.#byChunk, chunk, work, action);
  }
}
