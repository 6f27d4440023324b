import {
  CHUNK_METERS,
  type ChunkKey,
  chunksAround,
  type GroundPatch,
  magnitude,
  originOf,
  WORLD_REACH_METERS,
} from '@portalspace/space';
import {
  CLEAR_WEATHER,
  EMPTY_SCENE,
  FIRST_WATER_LAYER,
  floodTerrain,
  levelPatch,
  meshTerrain,
  plainPainter,
  type SceneSource,
  type TerrainMesh,
} from '@portalspace/space/scene';
import { createFlatSource, type FlatDescription } from '../source.ts';
import { imageOf, sand, turf, water } from './textures.ts';

const Layer = { turf: 0, sand: 1, water: FIRST_WATER_LAYER } as const;
/** An image is 8 m wide, so the lawn's squares are 4 m. */
const TURF = plainPainter(Layer.turf, 3);
const SAND = plainPainter(Layer.sand, 3);
const WATER = plainPainter(Layer.water, 1);
/** Metres down for each metre beyond the land. */
const BEACH_SLOPE = 0.08;
/** The land ends with the last chunk that touches the world's bounds. */
const LAND_METERS = CHUNK_METERS * Math.ceil(WORLD_REACH_METERS / CHUNK_METERS);

/** Beyond the land, a beach runs down to the sea. It is only for show. */
function beachOf(chunk: ChunkKey): GroundPatch {
  const patch = levelPatch(chunk, 0);
  const { x, y } = originOf(chunk);
  const { side } = patch;
  const beyond = (corner: number, step: number): number =>
    Math.max(0, Math.abs(corner + (step * CHUNK_METERS) / side) - LAND_METERS);
  const heights = patch.heights.map(
    (_, at) => -BEACH_SLOPE * magnitude([beyond(x, Math.floor(at / (side + 1))), beyond(y, at % (side + 1)), 0]),
  );
  return { ...patch, heights };
}

/** A lawn under a clear sky. A `sea` above 0 covers it, and a lower one lies around it. */
export function createFlatScene({ sea }: Omit<FlatDescription, 'type'> = {}): SceneSource {
  const world = createFlatSource({ sea });
  const images = { [Layer.turf]: imageOf(turf), [Layer.sand]: imageOf(sand), [Layer.water]: imageOf(water) };
  const flood = (mesh: TerrainMesh): TerrainMesh => floodTerrain(mesh, sea ?? -Infinity, WATER);
  const land = flood(meshTerrain(levelPatch(0, 0), [], (sea ?? 0) > 0 ? SAND : TURF));

  return {
    ...EMPTY_SCENE,
    world,
    environment: {
      calendar: world.calendar,
      sky: [CLEAR_WEATHER],
      terrainLayers: (sea === undefined ? Layer.turf : Layer.water) + 1,
      hasAmbience: false,
    },
    async loadGround(chunk) {
      const patch = await world.loadGround(chunk);
      if (patch) return { patch, mesh: land, edges: [] };
      if (sea === undefined) return undefined;
      const [beach, ...neighbours] = chunksAround(chunk, 1).map(beachOf);
      return { patch, mesh: flood(meshTerrain(beach, neighbours, SAND)), edges: [] };
    },
    terrainImage: (layer) => images[layer as keyof typeof images],
  };
}
