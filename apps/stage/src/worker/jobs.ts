import { importWardrobe } from '@portalspace/catalog/scenes';
import type { AssetLibrary, WorldInfo } from '@portalspace/client';
import { type ChunkCollision, loadCollision } from '@portalspace/mover';
import { type Bounds, type ChunkKey, chunksAround, type ModelAddress, touchesChunk } from '@portalspace/space';
import type { LandTile, MeshLibrary, ModelUse, SceneSource, TileAddress } from '@portalspace/space/scene';
import { imageNumbered, type ImageOrder, loadImage } from './images.ts';
import { askMap } from './map.ts';
import { loadPluginModel } from './plugin-models.ts';
import { openWorld, type WorldAddress } from './world.ts';

/** Of a chunk and its neighbours. */
type Revisions = WorldInfo['revisions'];

const sceneOf = async (world: WorldAddress): Promise<SceneSource> => (await openWorld(world)).scene;

async function sceneAround(world: WorldAddress, chunk: ChunkKey, latest: Revisions): Promise<SceneSource> {
  const { scene, revisions } = await openWorld(world);
  for (const near of chunksAround(chunk, 1)) revisions.delete(near);
  for (const [near, revision] of latest) revisions.set(near, revision);
  return scene;
}

async function meshesFor(world: WorldAddress, { library }: ModelAddress): Promise<MeshLibrary> {
  const { scene, bundled } = await openWorld(world);
  return library === 'world' ? scene.models : bundled;
}

/** All that the worker does. Each job takes the world's address and plain data, and answers with plain data. */
export const jobs = {
  async collision(world: WorldAddress, chunk: ChunkKey, revisions: Revisions): Promise<ChunkCollision> {
    const source = (await sceneAround(world, chunk, revisions)).world;
    return loadCollision(source.models, await source.loadChunk(chunk));
  },

  environment: async (world: WorldAddress) => (await sceneOf(world)).environment,

  ground: async (world: WorldAddress, chunk: ChunkKey, revisions: Revisions, level?: number) =>
    (await sceneAround(world, chunk, revisions)).loadGround(chunk, level),

  /** `latest` has the revisions of the chunks within `reach`. */
  async tile(world: WorldAddress, address: TileAddress, reach: Bounds, latest: Revisions): Promise<LandTile> {
    const { scene, revisions } = await openWorld(world);
    for (const chunk of revisions.keys()) if (touchesChunk(reach, chunk)) revisions.delete(chunk);
    for (const [chunk, revision] of latest) revisions.set(chunk, revision);
    return scene.loadTile!(address);
  },

  props: async (world: WorldAddress, chunk: ChunkKey, revisions: Revisions) =>
    (await sceneAround(world, chunk, revisions)).loadProps(chunk),

  interior: async (world: WorldAddress, chunk: ChunkKey, revisions: Revisions) =>
    (await sceneAround(world, chunk, revisions)).loadInterior(chunk),

  wing: async (world: WorldAddress, chunk: ChunkKey, wing: number, revisions: Revisions) =>
    (await sceneAround(world, chunk, revisions)).loadWing(chunk, wing),

  sound: async (world: WorldAddress, soundId: number) => (await sceneOf(world)).loadSound(soundId),

  ambience: async (world: WorldAddress, x: number, y: number) => (await sceneOf(world)).loadAmbience(x, y),

  model: async (world: WorldAddress, address: ModelAddress, role: ModelUse) =>
    (await meshesFor(world, address)).loadModel(address, role),

  motion: async (world: WorldAddress, address: ModelAddress, command: number) =>
    (await meshesFor(world, address)).loadMotion(address, command),

  bounds: async (world: WorldAddress, address: ModelAddress) =>
    (await meshesFor(world, address)).loadBounds(address.id),

  map: askMap,

  garb: async (_: WorldAddress, [image, ...garb]: number[]) => (await importWardrobe()).meshGarb(garb, image),

  pluginModel: (_: WorldAddress, library: AssetLibrary) => loadPluginModel(library),

  image: (_: WorldAddress, image: number, order: ImageOrder) => loadImage(imageNumbered(image), order),

  terrainImage: async (world: WorldAddress, layer: number, order: ImageOrder) =>
    loadImage((await sceneOf(world)).terrainImage(layer), order),
};

export type Jobs = typeof jobs;
