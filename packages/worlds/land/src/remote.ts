// Land as a client reads it from its server.
import {
  type ChunkKey,
  type ChunkEdit,
  groundEditsFileOf,
  type RemoteFiles,
  touchesChunk,
  type WorldSource,
} from '@portalspace/space';
import { LRUCache } from 'lru-cache';
import { gridFileOf, sitesFileOf, unpackFloats, unpackGrid } from './files.ts';
import { type LandDescription, LEVEL_RELIEF, type Relief } from './relief.ts';
import { createLandSource } from './source.ts';

export interface LandAssets extends RemoteFiles {
  /** Of each chunk whose ground builders have changed. It may change at any time. */
  revisions: ReadonlyMap<ChunkKey, string>;
}

export interface RemoteLand {
  relief: Relief;
  source: WorldSource;
  /** As they are when it is called. */
  loadEdits(chunk: ChunkKey): Promise<readonly ChunkEdit[]>;
}

/** Drawing and collision ask for the same files at about the same time, and neighbours for the same edits. */
const FILES_KEPT = 32;

export function readRemoteLand(description: LandDescription, assets: LandAssets): RemoteLand {
  const files = new LRUCache<string, Promise<Uint8Array | undefined>>({ max: FILES_KEPT });
  async function read<Value>(name: string, unpack: (bytes: Uint8Array) => Value): Promise<Value | undefined> {
    const fetching = files.get(name) ?? assets.fetchFile(name);
    files.set(name, fetching);
    const bytes = await fetching.catch((error: unknown) => {
      files.delete(name);
      throw error;
    });
    return bytes && unpack(bytes);
  }

  async function loadEdits(chunk: ChunkKey): Promise<readonly ChunkEdit[]> {
    const revision = assets.revisions.get(chunk);
    const parse = (bytes: Uint8Array): ChunkEdit[] => JSON.parse(new TextDecoder().decode(bytes)) as ChunkEdit[];
    return (revision && (await read(groundEditsFileOf(chunk, revision), parse))) || [];
  }

  const bounds = description.relief?.bounds;
  const relief: Relief = bounds
    ? {
        loadGrid: async (chunk, stride) =>
          touchesChunk(bounds, chunk) ? read(gridFileOf(chunk, stride), unpackGrid) : undefined,
        loadSites: (chunk) => read(sitesFileOf(chunk), unpackFloats),
      }
    : LEVEL_RELIEF;
  const bare = createLandSource(description, relief);
  const source: WorldSource = {
    ...bare,
    loadChunk: async (chunk, { groundEdits = [] } = {}) =>
      bare.loadChunk(chunk, { groundEdits: [...(await loadEdits(chunk)), ...groundEdits] }),
    loadGround: async (chunk) => bare.loadGround(chunk, await loadEdits(chunk)),
  };
  return { relief, source, loadEdits };
}

export const openRemoteLand = (description: LandDescription, assets: LandAssets): WorldSource =>
  readRemoteLand(description, assets).source;
