import type { WorldFiles } from '@portalspace/space';
import { LRUCache } from 'lru-cache';

/** Compressed files, of all worlds together. Beyond it the one used longest ago is dropped. */
const CACHE_BYTES_MAX = 64 * 1024 * 1024;
const ENTRY_OVERHEAD_BYTES = 300;

/** Compresses each of a world's files once, however many ask for it. */
export function createFilePacker(
  compress: (body: Uint8Array) => Promise<Uint8Array>,
): (revision: string, files: WorldFiles, name: string) => Promise<Uint8Array | undefined> {
  const cache = new LRUCache<string, Uint8Array, () => Promise<Uint8Array | undefined>>({
    maxSize: CACHE_BYTES_MAX,
    sizeCalculation: (body) => ENTRY_OVERHEAD_BYTES + body.length,
    ignoreFetchAbort: true,
    async fetchMethod(_key, _stale, { context: read }) {
      const body = await read();
      return body && compress(body);
    },
  });
  return (revision, files, name) => cache.fetch(`${revision} ${name}`, { context: () => files.read(name) });
}
