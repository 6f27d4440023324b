// The sea, the sky and the fog of an entry, laid over the scene of any type of world.
import { type SourceDescription, touchesChunk } from '@portalspace/space';
import {
  FIRST_WATER_LAYER,
  floodTerrain,
  LAST_WATER_LAYER,
  levelPatch,
  meshTerrain,
  plainPainter,
  type SceneSource,
  type Weather,
} from '@portalspace/space/scene';
import { surround, surroundingsOf } from './surroundings.ts';

const LEVEL_METERS_MAX = 100_000;

/** Dats have water of their own, and the last kind is their deep sea. */
async function flood(scene: SceneSource, sea: number, hasOwnWater: boolean): Promise<SceneSource> {
  const layer = hasOwnWater ? LAST_WATER_LAYER : FIRST_WATER_LAYER;
  const image = hasOwnWater ? scene.terrainImage(layer) : (await import('@portalspace/land/water')).WATER_IMAGE;
  const painter = plainPainter(layer, 1);
  const noGround = { ...meshTerrain(levelPatch(0, sea - 1), [], painter), indices: new Uint16Array() };
  const openSea = floodTerrain({ ...noGround, vertices: new Uint8Array() }, sea, painter);
  // What stands on a chunk is culled and shadowed by its ground's heights, and a level's pieces may be at any height.
  const underLevel = { ...openSea, lowMeters: -LEVEL_METERS_MAX, highMeters: LEVEL_METERS_MAX };
  return {
    ...scene,
    environment: { ...scene.environment, terrainLayers: Math.max(scene.environment.terrainLayers, layer + 1) },
    async loadGround(chunk, level) {
      const ground = await scene.loadGround(chunk, level);
      if (!ground)
        return { patch: undefined, mesh: touchesChunk(scene.world.bounds, chunk) ? underLevel : openSea, edges: [] };
      return { ...ground, mesh: floodTerrain(ground.mesh, sea, painter), edges: [] };
    },
    terrainImage: (wanted) => (wanted === layer ? image : scene.terrainImage(wanted)),
  };
}

/** Ground that reaches to the horizon is seen so many times as far through a sky's own haze. */
const HORIZON_CLEARNESS = 15;

const cleared = (weather: Weather): Weather => ({
  ...weather,
  keys: weather.keys.map((key) => ({
    ...key,
    fog: key.fog && { ...key.fog, farMeters: HORIZON_CLEARNESS * key.fog.farMeters },
  })),
});

export async function surroundScene(bare: SceneSource, description: SourceDescription): Promise<SceneSource> {
  const surroundings = surroundingsOf(description);
  const { sea, sky, fog } = surroundings;
  const { isTiled } = bare.environment;
  // Tiles have their own sea.
  const scene = sea === undefined || isTiled ? bare : await flood(bare, sea, description.type === 'dats');
  const own = scene.environment.sky;
  const chosen = (sky ?? fog) === undefined ? own : (await import('./skies.ts')).skyFor(own, surroundings);
  const environment = { ...scene.environment, sky: isTiled && (fog ?? true) === true ? chosen.map(cleared) : chosen };
  return { ...scene, world: surround(scene.world, description), environment };
}
