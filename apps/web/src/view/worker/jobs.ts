import { type AssetLibrary, fetchModel, reviseRecords, type WorldInfo } from '@portalspace/client';
import type { Wave } from '@portalspace/dat';
import {
  type Cell,
  chunkOfLandblock,
  createDatModels,
  loadLandblock,
  loadModel,
  loadTerrainPatch,
  type Records,
  type Region,
  restingPoint,
  type TerrainPatch,
} from '@portalspace/dats';
import {
  addEffects,
  type AmbientSound,
  describeInterior,
  FIRST_MASK_LAYER,
  type Interior,
  loadAmbience,
  loadCommand,
  loadProps,
  type MeshedModel,
  meshModel,
  meshPackedModel,
  meshTerrain,
  meshWing,
  type ModelRole,
  type Props,
  terrainLayersOf,
  type TerrainMesh,
  type Wing,
  type WorldEdge,
  worldEdgesOf,
} from '@portalspace/frame';
import { type Box, boxAround, type ChunkCollision, loadCollision } from '@portalspace/mover';
import {
  type ChunkKey,
  chunksAround,
  landblockOfCell,
  type ModelAddress,
  type ModelLibrary,
  type PoseClip,
} from '@portalspace/space';
import { LRUCache } from 'lru-cache';
import { type ImageOrder, type LoadedImage, loadImage } from './images.ts';
import { imageNumbered, type OpenLibrary, openLibrary, regionOf } from './library.ts';

export type Libraries = WorldInfo['libraries'];

/** Of a landblock and its neighbours. */
type Revisions = WorldInfo['revisions'];

export interface Ground {
  patch: TerrainPatch;
  mesh: TerrainMesh;
  edges: WorldEdge[];
}

/** A dungeon's wings are asked for one by one, and each needs all its cells. Four landblocks meet at a corner. */
const recentCells = new LRUCache<string, { cells: Cell[]; interior: Interior }>({ max: 6 });

async function loadCells(library: OpenLibrary, id: ChunkKey): Promise<{ cells: Cell[]; interior: Interior }> {
  const key = library.address.url + id;
  let loaded = recentCells.get(key);
  if (!loaded) {
    const { cells } = await loadLandblock(library.records, await regionOf(library), id);
    loaded = { cells, interior: await describeInterior(library.records, cells) };
    recentCells.set(key, loaded);
  }
  return loaded;
}

async function openGround(world: AssetLibrary, revisions: Revisions): Promise<[Records, Region]> {
  const library = openLibrary(world);
  return [reviseRecords(library.records, world, revisions), await regionOf(library)];
}

/** The mover keeps shapes by library, so each is made once. */
const modelLibraries = new WeakMap<Records, ModelLibrary>();

/** All that the worker does. Each job takes the world's libraries and plain data, and answers with plain data. */
export const jobs = {
  region: ({ world }: Libraries): Promise<Region> => regionOf(openLibrary(world)),

  async collision({ world }: Libraries, id: ChunkKey, revisions: Revisions): Promise<ChunkCollision> {
    const [records, region] = await openGround(world, revisions);
    const base = openLibrary(world).records;
    const models = modelLibraries.get(base) ?? createDatModels(base);
    modelLibraries.set(base, models);
    return loadCollision(models, chunkOfLandblock(await loadLandblock(records, region, id)));
  },

  /** Nothing where the world has no such landblock. */
  async ground({ world }: Libraries, id: ChunkKey, revisions: Revisions): Promise<Ground | undefined> {
    const [records, region] = await openGround(world, revisions);
    const found = await Promise.all(chunksAround(id, 1).map((near) => loadTerrainPatch(records, region, near)));
    if (!found[0].ok) return undefined;
    const [patch, ...neighbours] = found.flatMap((result) => (result.ok ? result.value : []));
    return { patch, mesh: meshTerrain(region.texMerge, patch, neighbours), edges: worldEdgesOf(patch, neighbours) };
  },

  async props({ world }: Libraries, id: ChunkKey, revisions: Revisions): Promise<Props> {
    const [records, region] = await openGround(world, revisions);
    return loadProps(records, await loadLandblock(records, region, id, { cells: false }));
  },

  async interior({ world }: Libraries, id: ChunkKey): Promise<Interior> {
    return (await loadCells(openLibrary(world), id)).interior;
  },

  async wing({ world }: Libraries, wing: number): Promise<Wing> {
    const { cells, interior } = await loadCells(openLibrary(world), landblockOfCell(wing));
    return meshWing(openLibrary(world), wing, cells, interior);
  },

  async model(libraries: Libraries, address: ModelAddress, role: ModelRole): Promise<MeshedModel | undefined> {
    const library = openLibrary(libraries[address.library]);
    const model = await meshModel(library, { ...address, role });
    return model && address.library === 'world' ? addEffects(library, model, address) : model;
  },

  wave: ({ world }: Libraries, id: number): Promise<Wave | undefined> => openLibrary(world).records.get('Wave', id),

  async ambience({ world }: Libraries, x: number, y: number): Promise<AmbientSound[]> {
    const library = openLibrary(world);
    return loadAmbience(library.records, await regionOf(library), x, y);
  },

  /** Around a model at rest. */
  async box(libraries: Libraries, { library, id }: ModelAddress): Promise<Box> {
    const { parts = [] } = (await loadModel(openLibrary(libraries[library]).records, id)) ?? {};
    return boxAround(
      parts.flatMap((part) =>
        Array.from(part.gfxObj?.vertices.values() ?? [], ({ position }) => restingPoint(part, position)),
      ),
    );
  },

  motion(libraries: Libraries, address: ModelAddress, command: number): Promise<PoseClip[]> {
    return loadCommand(openLibrary(libraries[address.library]).records, address, command);
  },

  async pluginModel(_: Libraries, library: AssetLibrary): Promise<MeshedModel> {
    return meshPackedModel(openLibrary(library), await fetchModel(library));
  },

  image(_: Libraries, image: number, order: ImageOrder): Promise<LoadedImage> {
    const { library, use } = imageNumbered(image);
    return loadImage(library, use, order);
  },

  async terrainImage({ world }: Libraries, layer: number, order: ImageOrder): Promise<LoadedImage> {
    const library = openLibrary(world);
    const textureId = terrainLayersOf((await regionOf(library)).texMerge)[layer];
    const repeats = layer < FIRST_MASK_LAYER;
    return loadImage(library, { textureId, paletteId: 0, clipMap: false, alpha: 'ignore', repeats }, order);
  },
};

export type Jobs = typeof jobs;

export interface JobRequest {
  ticket: number;
  job: keyof Jobs;
  args: unknown[];
}

export type JobAnswer = { ticket: number; value: unknown } | { ticket: number; error: string };
