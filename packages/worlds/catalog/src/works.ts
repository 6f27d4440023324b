// Builders' and plugins' buildings, laid over any type of world. Their code loads with the first one that is met.
import type { BuildingWork } from '@portalspace/plans';
import {
  type ChunkEdit,
  type ChunkKey,
  FIRST_BUILDING_KEY,
  groundEditsFileOf,
  isCleared,
  type MapLooks,
  type ModelLibrary,
  type Pause,
  type RemoteFiles,
  worksIn,
  type WorldSource,
} from '@portalspace/space';
import { LRUCache } from 'lru-cache';

/** As they are when it is called. */
export type EditLoader = (chunk: ChunkKey) => Promise<readonly ChunkEdit[]>;

/** Collision, props, the interior and each wing all ask for the same file. */
const FILES_KEPT = 32;

const importBuildings = (): Promise<typeof import('@portalspace/buildings')> => import('@portalspace/buildings');

export const buildingsIn = (edits: readonly ChunkEdit[]): BuildingWork[] => worksIn<BuildingWork>(edits, 'building');

export function createEditLoader(assets: RemoteFiles & { revisions: ReadonlyMap<ChunkKey, string> }): EditLoader {
  const files = new LRUCache<string, Promise<ChunkEdit[]>>({ max: FILES_KEPT });
  async function read(name: string): Promise<ChunkEdit[]> {
    const bytes = await assets.fetchFile(name);
    return bytes ? (JSON.parse(new TextDecoder().decode(bytes)) as ChunkEdit[]) : [];
  }
  return async (chunk) => {
    const revision = assets.revisions.get(chunk);
    if (!revision) return [];
    const name = groundEditsFileOf(chunk, revision);
    const reading = files.get(name) ?? read(name);
    files.set(name, reading);
    reading.catch(() => files.delete(name));
    return reading;
  };
}

/** A server hands its source the edits with each call. A client's source fetches them with `loadEdits`. */
export function withWorks(source: WorldSource, loadEdits?: EditLoader, pause?: Pause): WorldSource {
  const editsOf = async (chunk: ChunkKey, given: readonly ChunkEdit[] = []): Promise<readonly ChunkEdit[]> =>
    loadEdits ? [...(await loadEdits(chunk)), ...given] : given;
  const libraryOf = async (model: number): Promise<ModelLibrary> =>
    model >= FIRST_BUILDING_KEY ? (await importBuildings()).BUILDING_MODELS : source.models;
  return {
    ...source,
    models: {
      loadCollision: async (model, pace) => (await libraryOf(model)).loadCollision(model, pace),
      loadBounds: async (model) => (await libraryOf(model)).loadBounds(model),
    },
    async loadChunk(key, options) {
      const [edits, own] = await Promise.all([editsOf(key, options?.groundEdits), source.loadChunk(key, options)]);
      if (edits.length === 0) return own;
      // The scenery of a bottomless chunk is the world itself.
      const scenery = own.isBottomless
        ? own.scenery
        : own.scenery.filter(({ origin: [x, y] }) => !isCleared(edits, x, y));
      let chunk = { ...own, scenery };
      for (const site of buildingsIn(edits)) {
        chunk = (await importBuildings()).addBuildings(chunk, [site], options?.rooms);
        await pause?.();
      }
      return chunk;
    },
    async loadRoom(key, cell, groundEdits) {
      const sites = buildingsIn(await editsOf(key, groundEdits));
      const built = sites.length > 0 ? (await importBuildings()).roomAmong(key, sites, cell) : undefined;
      return built ?? source.loadRoom(key, cell, groundEdits);
    },
  };
}

export const withBuildingLooks = (looks: MapLooks): MapLooks => ({
  ...looks,
  figure: async (model) =>
    model >= FIRST_BUILDING_KEY ? (await importBuildings()).figureOf(model) : looks.figure(model),
});
