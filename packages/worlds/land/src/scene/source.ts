import { CELL_METERS, chunkAt, type ChunkKey, chunksAround } from '@portalspace/space';
import {
  brokenImage,
  CLEAR_WEATHER,
  EMPTY_SCENE,
  groupByModel,
  LandLayer,
  type LazyImage,
  type SceneHost,
  type SceneSource,
} from '@portalspace/space/scene';
import type { LandAssets } from '../edits.ts';
import type { LandDescription } from '../relief.ts';
import { readRemoteLand } from '../remote.ts';
import { plantScenery } from '../scenery/planting.ts';
import { Shaping } from '../shaping.ts';
import { patchOf } from '../source.ts';
import { meshLand } from './mesh.ts';
import { SCENERY_MESHES } from './models.ts';
import { imageOf } from './painting.ts';
import { grains, lawn, meadow, rock } from './patterns.ts';

/** The widest square at each level of detail, nearest first. Each divides a cell, so that lifted ground is exact. */
const SQUARE_METERS_MAX = [2, 6, 12];
const FARTHEST = SQUARE_METERS_MAX.length - 1;

/** A tile's number among the world's images is its layer. */
function tileImage(host: SceneHost, layer: number): LazyImage {
  const texture = { textureId: layer, paletteId: 0, clipMap: false, alpha: 'ignore' } as const;
  return { repeats: false, load: async (quality) => (await host.fetchTexture(texture, quality)) ?? brokenImage() };
}

const DRESSED_PIXELS = 512;

/** The land's `own` image, which is `meters` wide, unless a builder or a plugin has defined a material of this name. */
function dressed(host: SceneHost, name: string, meters: number, own: LazyImage): LazyImage {
  return {
    repeats: true,
    async load(quality) {
      if (!host.materialNamed?.(name)) return own.load(quality);
      const { paintGround, recipeOf } = await import('@portalspace/kit/paint/recipe');
      return { ...paintGround(recipeOf(host, name), meters, DRESSED_PIXELS), fullPixels: DRESSED_PIXELS };
    },
  };
}

export function openLandScene(description: LandDescription, assets: LandAssets, host: SceneHost): SceneSource {
  const { relief, source, loadEdits } = readRemoteLand(description, assets);
  const { strides, paintedTiles = 0 } = description.relief ?? {};
  const images: Record<number, LazyImage> = {
    [LandLayer.grass]: dressed(host, 'grass', 8, imageOf(description.relief ? meadow : lawn)),
    [LandLayer.rock]: dressed(host, 'rock', 16, imageOf(rock)),
    [LandLayer.grains]: imageOf(grains),
  };
  const loadShaping = async (chunk: ChunkKey): Promise<Shaping> => new Shaping(chunk, await loadEdits(chunk));

  return {
    ...EMPTY_SCENE,
    world: source,
    environment: {
      calendar: source.calendar,
      sky: [CLEAR_WEATHER],
      terrainLayers: paintedTiles > 0 ? LandLayer.firstTile + paintedTiles * paintedTiles : LandLayer.grains + 1,
      hasAmbience: false,
    },
    models: SCENERY_MESHES,
    async loadGround(chunk, level = FARTHEST) {
      const edited = chunksAround(chunk, 1).filter((near) => assets.revisions.get(near));
      const [grid, ...loaded] = await Promise.all([
        relief.loadGrid(chunk, strides?.[level] ?? 1),
        ...edited.map(loadShaping),
      ]);
      if (!grid) return undefined;
      const shapings = new Map(edited.map((near, at) => [near, loaded[at]]));
      const shaping = shapings.get(chunk) ?? new Shaping(chunk);
      const liftAt = (x: number, y: number): number =>
        (edited.length > 0 && shapings.get(chunkAt(x, y))?.liftAt(x, y)) || 0;
      const isPlain = !strides && shaping.isEmpty;
      const mesh = meshLand(
        { description, chunk, grid, shaping, liftAt },
        isPlain ? CELL_METERS : SQUARE_METERS_MAX[level],
      );
      return { patch: patchOf(description, chunk, grid, shaping), mesh, edges: [], hasFiner: !isPlain };
    },
    async loadProps(chunk) {
      const scenery = await plantScenery(description, relief, chunk, await loadShaping(chunk));
      return { buildings: [], objects: [], scenery: groupByModel(scenery, chunk), lamps: [] };
    },
    terrainImage: (layer) => images[layer] ?? tileImage(host, layer),
  };
}
