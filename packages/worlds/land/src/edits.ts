// Builders' edits to the ground, and a world's other files, as a client reads them from its server.
import {
  type ChunkKey,
  type ChunkEdit,
  groundEditsFileOf,
  type RemoteFiles,
  type WorldSource,
} from '@portalspace/space';
import { LRUCache } from 'lru-cache';

export interface LandAssets extends RemoteFiles {
  /** Of each chunk whose ground builders have changed. It may change at any time. */
  revisions: ReadonlyMap<ChunkKey, string>;
}

/** As they are when it is called. */
export type EditsReader = (chunk: ChunkKey) => Promise<readonly ChunkEdit[]>;

/** Drawing and collision ask for the same files at about the same time, and neighbours for the same edits. */
const FILES_KEPT = 32;

export function createFileReader(
  assets: RemoteFiles,
): <Value>(name: string, unpack: (bytes: Uint8Array) => Value) => Promise<Value | undefined> {
  const files = new LRUCache<string, Promise<Uint8Array | undefined>>({ max: FILES_KEPT });
  return async (name, unpack) => {
    const fetching = files.get(name) ?? assets.fetchFile(name);
    files.set(name, fetching);
    const bytes = await fetching.catch((error: unknown) => {
      files.delete(name);
      throw error;
    });
    return bytes && unpack(bytes);
  };
}

export function createEditsReader(assets: LandAssets): EditsReader {
  const read = createFileReader(assets);
  const parse = (bytes: Uint8Array): ChunkEdit[] => JSON.parse(new TextDecoder().decode(bytes)) as ChunkEdit[];
  return async (chunk) => {
    const revision = assets.revisions.get(chunk);
    return (revision && (await read(groundEditsFileOf(chunk, revision), parse))) || [];
  };
}

export const withEdits = (bare: WorldSource, loadEdits: EditsReader): WorldSource => ({
  ...bare,
  loadChunk: async (chunk, { groundEdits = [], ...options } = {}) =>
    bare.loadChunk(chunk, { ...options, groundEdits: [...(await loadEdits(chunk)), ...groundEdits] }),
  loadGround: async (chunk) => bare.loadGround(chunk, await loadEdits(chunk)),
});
